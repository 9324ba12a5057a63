package dev.silovator.worker.cli;

import dev.silovator.worker.status.Status;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "status",
    description = "Shows lag, dirty and failed documents per silo, and any stage that is stalled.",
    footer =
        "%nExits 1 if a stage is stalled, a document is parked or the wait runs out, and 2 if the worker does not answer.")
final class StatusCommand extends Subcommand {
  private static final Duration GRACE = Duration.ofSeconds(15);

  @Option(
      names = "--wait",
      paramLabel = "SECONDS",
      description =
          "First wait until every commit made so far is in the documents, and any rebuild has ended.")
  @Nullable Integer wait;

  @Override
  public Integer call() throws InterruptedException {
    require(wait == null || wait >= 0, "--wait is " + wait + "; use 0 or more seconds.");
    Client worker = worker().within(GRACE);
    Draining draining = new Draining(worker, true);
    boolean drained = false;
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(wait == null ? 0 : wait);
    Supplier<Duration> left = () -> Duration.ofNanos(deadline - System.nanoTime());
    if (wait != null) {
      do {
        drained = Client.patiently(left.get(), absence -> {}, () -> draining.step(left.get()));
      } while (!drained && !left.get().isNegative());
    }
    Status status =
        Client.patiently(left.get(), absence -> {}, () -> worker.get(Status.class, "status"));
    print(status, lines(status));
    if (wait != null && !drained) {
      err().println(Text.plain("Gave up after " + wait + " s: " + draining.obstacle(status)));
      return 1;
    }
    // With everything in the documents, a stalled stage has held up nothing that was asked about.
    return status.parked() > 0 || (!drained && status.stalled().isPresent()) ? 1 : 0;
  }

  static String describe(Status.Stage stage) {
    return "Stalled at " + stage.name() + ". " + stage.problem();
  }

  private static List<String> lines(Status status) {
    List<String> lines = new ArrayList<>();
    if (status.epoch() != 0) {
      List<List<String>> rows = new ArrayList<>();
      rows.add(List.of("silo", "documents", "size", "hits", "lag", "dirty", "failed", "parked"));
      for (Status.OfSilo silo : status.silos()) {
        rows.add(
            List.of(
                silo.name() + (silo.on() ? "" : " (off)"),
                Text.number(silo.documents()),
                Text.bytes(silo.bytes()),
                Text.percent(silo.hits(), silo.reads()),
                Text.time(silo.lagMillis()),
                Text.number(silo.dirty()),
                Text.number(silo.failing()),
                Text.number(silo.parked())));
      }
      lines.addAll(Text.table(rows));
      lines.add("");
      lines.add(
          "Position %d in MySQL, %d matched, %d settled (epoch %d). %s, %s."
              .formatted(
                  status.executed(),
                  status.matched(),
                  status.settled(),
                  status.epoch(),
                  Text.count(status.apps(), "app"),
                  Text.count(status.workers(), "worker")));
    }
    status.jobs().forEach(job -> lines.add(JobsCommand.describe(job)));
    if (status.parked() > 0 || status.malformed() > 0) {
      lines.add(
          Text.count(status.parked(), "document")
              + " parked, "
              + Text.count(status.malformed(), "malformed event")
              + " set aside. `failed` lists them.");
    }
    status
        .stalled()
        .ifPresentOrElse(
            stage -> lines.add(describe(stage)),
            () ->
                status
                    .problems()
                    .forEach((task, cause) -> lines.add(task + " is interrupted: " + cause)));
    return lines;
  }
}
