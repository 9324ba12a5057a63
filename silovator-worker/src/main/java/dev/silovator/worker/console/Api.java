package dev.silovator.worker.console;

import dev.silovator.definition.Definition;
import dev.silovator.definition.Definitions;
import dev.silovator.store.Checkpoints;
import dev.silovator.store.Store;
import dev.silovator.worker.job.Drain;
import dev.silovator.worker.job.From;
import dev.silovator.worker.job.Job;
import dev.silovator.worker.job.Jobs;
import dev.silovator.worker.listener.ListenerQueue;
import dev.silovator.worker.match.SetAside;
import dev.silovator.worker.status.Explanation;
import dev.silovator.worker.status.History;
import dev.silovator.worker.status.Inspector;
import dev.silovator.worker.status.Survey;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The operations behind {@code /silo/api/}. Each returns what is sent as JSON. */
public record Api(
    Definitions definitions,
    Survey survey,
    History history,
    Inspector inspector,
    Drain drain,
    Jobs jobs,
    Checkpoints checkpoints,
    Store store,
    SetAside setAside,
    ListenerQueue listeners) {
  private static final int JOBS_LISTED = 50;

  /** Short, so that a waiting caller never holds up a shutdown. */
  private static final long LONGEST_WAIT_MILLIS = 5000;

  Object answer(String route, Call call) throws InterruptedException {
    return switch (route) {
      case "GET status" -> survey.status();
      case "GET history" -> history.points();
      case "GET drain" ->
          drain.await(
              call.number("epoch", Long.MAX_VALUE),
              call.number("position", Long.MAX_VALUE),
              call.flag("jobs"),
              Duration.ofMillis(call.number("millis", LONGEST_WAIT_MILLIS)));
      case "GET explain" -> explain(findSilo(call.text("silo")), call.optional("key"));
      case "GET failed" -> inspector.failures(silos(call));
      case "GET jobs" -> jobList();
      case "GET job" -> jobs.get(call.text("id"));
      case "POST rebuild" -> rebuild(silos(call), call.flag("reset"), rate(call));
      case "POST replay" ->
          jobs.replay(silos(call), parseInput(() -> From.parse(call.optional("from"))), rate(call));
      case "POST audit" -> jobs.audit(silos(call), call.flag("repair"), rate(call));
      case "POST pause" -> jobs.pause(call.text("id"));
      case "POST resume" -> jobs.resume(call.text("id"));
      case "POST cancel" -> jobs.cancel(call.text("id"));
      case "POST throttle" -> jobs.throttle(call.text("id"), rate(call));
      case "POST retry" -> retry(call);
      case "POST switch" -> turn(findSilo(call.text("silo")), call.flag("on"));
      default -> throw new Refusal(404, "There is no operation " + route + ".");
    };
  }

  /** By id, since a job can end between the two queries. */
  private Collection<Job> jobList() {
    Map<String, Job> listed = new LinkedHashMap<>();
    jobs.unfinished().forEach(job -> listed.put(job.id(), job));
    jobs.ended(JOBS_LISTED).forEach(job -> listed.put(job.id(), job));
    return listed.values();
  }

  private Job rebuild(List<Definition> silos, boolean reset, int rate) {
    if (reset) {
      checkpoints.renew(checkpoints.current().epoch(), "an operator asked for it");
    }
    return jobs.rebuild(silos, rate);
  }

  private Map<String, Long> retry(Call call) {
    long retried = 0;
    for (Definition silo : silos(call)) {
      retried += store.documents(silo.name()).backlog().retry();
    }
    long deadLetterCount = 0;
    if (call.optional("silo") == null) {
      setAside.clear();
      deadLetterCount = listeners.retryDeadLetters();
    }
    return Map.of("retried", retried, "deadLetters", deadLetterCount);
  }

  private Map<String, Object> turn(Definition silo, boolean on) {
    checkpoints.bypass(silo.name(), !on);
    return Map.of("silo", silo.name(), "on", on);
  }

  private List<Definition> silos(Call call) {
    String name = call.optional("silo");
    return name == null ? definitions.all() : List.of(findSilo(name));
  }

  private Explanation explain(Definition silo, @Nullable String keyText) {
    return inspector.explain(silo, parseInput(() -> Inspector.normalizeKey(silo, keyText)));
  }

  private Definition findSilo(String name) {
    return parseInput(() -> definitions.get(name));
  }

  /** Only here is an {@link IllegalArgumentException} the sender's fault. */
  private static <T> T parseInput(Supplier<T> parser) {
    try {
      return parser.get();
    } catch (IllegalArgumentException e) {
      throw new Refusal(400, String.valueOf(e.getMessage()));
    }
  }

  private static int rate(Call call) {
    return (int) call.number("rate", Integer.MAX_VALUE);
  }
}
