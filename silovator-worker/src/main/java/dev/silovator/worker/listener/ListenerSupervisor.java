package dev.silovator.worker.listener;

import dev.silovator.events.Event;
import dev.silovator.loop.Loop;
import dev.silovator.loop.ProblemSource;
import dev.silovator.mysql.NamedLock;
import dev.silovator.mysql.Pools;
import dev.silovator.settings.SiloProperties;
import dev.silovator.store.Checkpoints;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** Queues events for the listeners, runs a consumer for each, and reports what is left undone. */
public final class ListenerSupervisor extends Loop {
  private static final Duration CHECK_INTERVAL = Duration.ofSeconds(2);
  private static final Duration MAX_LAG = Duration.ofSeconds(30);

  private final ListenerRegistry registry;
  private final ListenerQueue queue;
  private final ListenerInvoker invoker;
  private final Checkpoints checkpoints;
  private final Pools pools;
  private final String lockPrefix;
  private volatile List<ListenerConsumer> consumers = List.of();

  ListenerSupervisor(
      ListenerRegistry registry,
      ListenerQueue queue,
      ListenerInvoker invoker,
      Checkpoints checkpoints,
      Pools pools,
      SiloProperties settings) {
    super("Delivering changes to listeners");
    this.registry = registry;
    this.queue = queue;
    this.invoker = invoker;
    this.checkpoints = checkpoints;
    this.pools = pools;
    this.lockPrefix = settings.name() + ".on.";
  }

  /** Durably queues each event for the listeners that it concerns. Repeating this is harmless. */
  public void enqueueEvents(List<Event> events) {
    List<QueuedEvent> queued = new ArrayList<>();
    for (ListenerMethod listener : registry.getListeners()) {
      events.stream()
          .filter(event -> invoker.accepts(listener, event))
          .forEach(event -> queued.add(QueuedEvent.create(listener.getName(), event)));
    }
    if (!queued.isEmpty()) {
      queue.saveAll(queued);
      consumers.forEach(Loop::wake);
    }
  }

  @Override
  public synchronized void start() {
    if (!isRunning() && !registry.getListeners().isEmpty()) {
      consumers = registry.getListeners().stream().map(this::createConsumer).toList();
      consumers.forEach(Loop::start);
      super.start();
    }
  }

  @Override
  public synchronized void stop() {
    super.stop();
    consumers.forEach(Loop::stop);
  }

  /** Listeners read silos, so they start after the read path and stop before it. */
  @Override
  public int getPhase() {
    return 1;
  }

  @Override
  public Map<String, String> getProblems() {
    Map<String, String> problems = ProblemSource.collectProblems(consumers);
    problems.putAll(super.getProblems());
    return problems;
  }

  @Override
  protected void turn() throws InterruptedException {
    List<String> findings = new ArrayList<>();
    long deadLetterCount = queue.countDeadLetters();
    if (deadLetterCount > 0) {
      findings.add(
          "Dead letters: %d. `failed` lists them; fix the cause, then run `retry`."
              .formatted(deadLetterCount));
    }
    Instant oldestTimely = Instant.now().minus(MAX_LAG);
    for (ListenerMethod listener : registry.getListeners()) {
      if (queue.findPending(listener.getName(), 1).stream()
          .anyMatch(oldest -> oldest.committedAt().isBefore(oldestTimely))) {
        findings.add(
            "%s is over %d s behind; look for a slow or blocked call in it."
                .formatted(listener.getName(), MAX_LAG.toSeconds()));
      }
    }
    if (findings.isEmpty()) {
      working();
    } else {
      reportStall(String.join(" ", findings));
    }
    pause(CHECK_INTERVAL);
  }

  private ListenerConsumer createConsumer(ListenerMethod listener) {
    // A lock's name has at most 64 characters.
    String lockName = lockPrefix + HexFormat.of().toHexDigits(listener.getName().hashCode());
    return new ListenerConsumer(
        listener, queue, invoker, checkpoints, () -> new NamedLock(pools, lockName));
  }
}
