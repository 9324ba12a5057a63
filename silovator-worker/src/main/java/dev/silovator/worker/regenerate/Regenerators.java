package dev.silovator.worker.regenerate;

import static java.util.Objects.requireNonNull;

import com.rabbitmq.client.Delivery;
import com.rabbitmq.client.ShutdownSignalException;
import dev.silovator.broker.Broker;
import dev.silovator.broker.Link;
import dev.silovator.definition.Definition;
import dev.silovator.definition.Definitions;
import dev.silovator.loop.Loop;
import dev.silovator.loop.Outage;
import dev.silovator.store.Checkpoint;
import dev.silovator.store.Checkpoints;
import dev.silovator.store.Marks;
import dev.silovator.store.Stored;
import dev.silovator.worker.WorkerProperties;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/**
 * This worker's build threads, fed by the work queue and, when it is here, by the matcher itself.
 */
public final class Regenerators extends Loop {
  /** Names this loop among the problems that processes report. */
  public static final String SUBJECT = "Receiving work from RabbitMQ";

  private final Definitions definitions;
  private final Generator generator;
  private final Checkpoints checkpoints;
  private final Broker broker;
  private final int size;
  private final ExecutorService threads;
  private final AtomicInteger outstanding = new AtomicInteger();
  private final Outage building = new Outage("Regenerating documents");

  /**
   * The builds under way. One that is handed out again meanwhile follows, and does not run twice.
   */
  private final Map<String, Boolean> wantedAgain = new ConcurrentHashMap<>();

  private volatile Consumer<String> onBuilt = silo -> {};

  /**
   * Documents of one silo that a change has reached and not yet marked.
   *
   * @param silo the silo's name
   * @param documents their headers
   * @param change the change
   */
  public record Unmarked(String silo, List<Stored> documents, Marks.Change change) {}

  public Regenerators(
      Definitions definitions,
      Generator generator,
      Checkpoints checkpoints,
      Broker broker,
      WorkerProperties settings) {
    super(SUBJECT);
    this.definitions = definitions;
    this.generator = generator;
    this.checkpoints = checkpoints;
    this.broker = broker;
    this.size = settings.threads();
    this.threads = Executors.newFixedThreadPool(size, task -> thread("regenerator", task));
  }

  /** Has the name of a silo passed on after each batch of its documents. */
  public void onBuilt(Consumer<String> listener) {
    onBuilt = listener;
  }

  /** Returns how many threads have nothing to do. */
  public int idle() {
    return Math.max(0, size - outstanding.get());
  }

  /** Returns why the last batch could not be built or written, or null. */
  public @Nullable String problem() {
    return building.problem();
  }

  public boolean busy() {
    return outstanding.get() > 0;
  }

  public void submit(Work work) {
    submit(work, () -> {});
  }

  /**
   * Builds documents if threads are free, and waits a while for that. The caller then marks those
   * that are not written, so it does not matter how far this got. Returns whether it got to the
   * end.
   */
  public boolean buildAhead(List<Unmarked> batches, Duration patience) {
    if (idle() == 0) {
      return batches.isEmpty();
    }
    long deadline = System.nanoTime() + patience.toNanos();
    CountDownLatch ended = new CountDownLatch(batches.size());
    for (Unmarked batch : batches) {
      execute(
          () -> {
            if (System.nanoTime() - deadline < 0) {
              build(batch);
            }
          },
          ended::countDown);
    }
    try {
      return ended.await(patience.toNanos(), TimeUnit.NANOSECONDS)
          && System.nanoTime() - deadline < 0;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  @Override
  protected void turn() throws IOException, InterruptedException {
    try (Link link = broker.connect("regenerators")) {
      String queue = Work.queue(broker.names(), definitions.versionedNames());
      Work.declare(link.channel(), queue);
      link.consume(queue, size, Map.of(), (consumer, delivery) -> receive(link, delivery));
      working();
      while (pause(Duration.ofMillis(250))) {
        link.check();
      }
    }
  }

  /** Finishes the builds that have begun. The next matcher hands out the rest. */
  @Override
  public synchronized void stop() {
    super.stop();
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(5);
    while (busy() && System.nanoTime() - deadline < 0) {
      LockSupport.parkNanos(10_000_000);
    }
  }

  /** Releases the threads for good. */
  public void shutdown() {
    threads.shutdownNow();
  }

  private void receive(Link link, Delivery delivery) {
    // Acknowledged whatever happens: redelivery would only repeat what the marks already say.
    Runnable acknowledge =
        () -> {
          try {
            link.channel().basicAck(delivery.getEnvelope().getDeliveryTag(), false);
          } catch (IOException | ShutdownSignalException e) {
            // The loop notices a closed link.
          }
        };
    try {
      submit(Work.decode(delivery.getBody()), acknowledge);
    } catch (JacksonException e) {
      building.began(e);
      acknowledge.run();
    }
  }

  private void submit(Work work, Runnable afterwards) {
    execute(
        () -> build(work),
        () -> {
          afterwards.run();
          onBuilt.accept(work.silo());
        });
  }

  private void execute(Runnable build, Runnable afterwards) {
    outstanding.incrementAndGet();
    threads.execute(() -> {
      try {
        build.run();
      } catch (RuntimeException | Error e) {
        building.began(e);
      } finally {
        outstanding.decrementAndGet();
        afterwards.run();
      }
    });
  }

  private void build(Work work) {
    Definition silo = definitions.get(work.silo());
    Checkpoint checkpoint = checkpoint(work.epoch());
    alone(
        work,
        keys ->
            generator.generate(
                silo, keys, checkpoint, 0, document -> document != null && document.queued()));
  }

  private void build(Unmarked batch) {
    Definition silo = definitions.get(batch.silo());
    Checkpoint checkpoint = checkpoint(batch.change().epoch());
    Map<String, Stored> byKey =
        batch.documents().stream().collect(Collectors.toMap(Stored::key, document -> document));
    alone(
        new Work(batch.change().epoch(), batch.silo(), List.copyOf(byKey.keySet())),
        keys -> {
          List<Stored> documents =
              keys.stream().map(key -> requireNonNull(byKey.get(key))).toList();
          if (generator.regenerate(silo, documents, checkpoint, batch.change())) {
            onBuilt.accept(batch.silo());
          }
        });
  }

  /** Builds those keys that no other thread is at, and afterwards those asked for meanwhile. */
  private void alone(Work work, Consumer<List<String>> build) {
    List<String> keys =
        work.keys().stream()
            .filter(
                key -> !wantedAgain.merge(work.silo() + "/" + key, false, (held, asked) -> true))
            .toList();
    try {
      build.accept(keys);
      building.ended();
    } finally {
      List<String> again =
          keys.stream()
              .filter(key -> Boolean.TRUE.equals(wantedAgain.remove(work.silo() + "/" + key)))
              .toList();
      if (!again.isEmpty()) {
        submit(new Work(work.epoch(), work.silo(), again));
      }
    }
  }

  private Checkpoint checkpoint(long epoch) {
    Checkpoint latest = checkpoints.latest();
    return latest == null || latest.epoch() < epoch ? checkpoints.current() : latest;
  }
}
