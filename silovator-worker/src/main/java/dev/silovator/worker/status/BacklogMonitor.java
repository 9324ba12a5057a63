package dev.silovator.worker.status;

import dev.silovator.definition.Definition;
import dev.silovator.definition.Definitions;
import dev.silovator.loop.Loop;
import dev.silovator.store.Backlog;
import dev.silovator.store.Store;
import dev.silovator.worker.regenerate.Regenerators;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Reports documents that are parked, or that have waited long for a build. */
public final class BacklogMonitor extends Loop {
  private static final Duration CHECK_INTERVAL = Duration.ofSeconds(5);
  private static final Duration MAX_LAG = Duration.ofSeconds(30);

  private final Definitions definitions;
  private final Store store;
  private final Regenerators regenerators;

  BacklogMonitor(Definitions definitions, Store store, Regenerators regenerators) {
    super("Keeping documents current");
    this.definitions = definitions;
    this.store = store;
    this.regenerators = regenerators;
  }

  @Override
  protected void turn() throws InterruptedException {
    List<String> parkedSilos = new ArrayList<>();
    List<String> laggingSilos = new ArrayList<>();
    for (Definition silo : definitions.all()) {
      Backlog backlog = store.documents(silo.name()).backlog();
      if (backlog.countParked() > 0) {
        parkedSilos.add(silo.name());
      }
      if (backlog.lag().compareTo(MAX_LAG.plus(silo.timing().atMostEvery())) > 0) {
        laggingSilos.add(silo.name());
      }
    }
    List<String> findings = new ArrayList<>();
    if (!parkedSilos.isEmpty()) {
      findings.add(
          "Documents of %s keep failing and are parked. `failed` gives the errors; fix the cause, then run `retry`."
              .formatted(String.join(", ", parkedSilos)));
    }
    if (!laggingSilos.isEmpty()) {
      findings.add(
          "Documents of %s have waited over %d s for a build. %s"
              .formatted(
                  String.join(", ", laggingSilos),
                  MAX_LAG.toSeconds(),
                  Objects.requireNonNullElse(
                      regenerators.problem(),
                      "Throttle running jobs, raise silo.worker.threads, or add a worker.")));
    }
    if (findings.isEmpty()) {
      working();
    } else {
      reportStall(String.join(" ", findings));
    }
    pause(CHECK_INTERVAL);
  }
}
