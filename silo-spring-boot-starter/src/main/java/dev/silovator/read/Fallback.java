package dev.silovator.read;

import dev.silovator.build.Builder;
import dev.silovator.build.Built;
import dev.silovator.build.ModelUnavailableException;
import dev.silovator.definition.Definition;
import dev.silovator.loop.Loop;
import dev.silovator.settings.SiloProperties;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Builds for readers, on a few threads of its own: they have no caller's transaction or identity,
 * and however many keys are cold, MySQL sees no more builds than there are threads.
 */
final class Fallback implements AutoCloseable {
  private static final long AVAILABILITY_CHECK_NANOS = 250_000_000;
  private static final int KEYS_PER_SNAPSHOT = 32;

  private final Builder builder;
  private final StoreWriter storeWriter;
  private final Positions positions;
  private final ReadProblems problems;
  private final Freshness freshness;
  private final MemoryTier memory;
  private final SiloProperties.Build settings;
  private final ThreadPoolExecutor threads;
  private final Map<Slot, CompletableFuture<Entry>> underWay = new ConcurrentHashMap<>();

  /** What to do with a build. */
  enum Purpose {
    /** Share it among those who miss, and keep it if MongoDB is there. */
    MISS,
    /** Serve it once. */
    BYPASS,
    /** Store it, or fail. */
    GENERATE
  }

  Fallback(
      Builder builder,
      StoreWriter storeWriter,
      Positions positions,
      ReadProblems problems,
      Freshness freshness,
      MemoryTier memory,
      SiloProperties.Build settings) {
    this.builder = builder;
    this.storeWriter = storeWriter;
    this.positions = positions;
    this.problems = problems;
    this.freshness = freshness;
    this.memory = memory;
    this.settings = settings;
    this.threads =
        new ThreadPoolExecutor(
            settings.threads(),
            settings.threads(),
            0,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(settings.queue()),
            task -> Loop.thread("build", task));
  }

  /**
   * Returns an entry that includes the floor for each slot, all of one silo. One that was loaded
   * since the reader first looked, at {@code sinceNanos}, serves without another build.
   *
   * @throws ModelUnavailableException if MySQL does not answer, or not in time
   */
  Map<Slot, Entry> build(List<Slot> slots, long floor, long sinceNanos, Purpose purpose) {
    long deadline = System.nanoTime() + settings.timeout().toNanos();
    Map<Slot, Entry> entries = new HashMap<>();
    List<Slot> wanted = slots;
    while (!wanted.isEmpty()) {
      Map<Slot, CompletableFuture<Entry>> own = new LinkedHashMap<>();
      Map<Slot, CompletableFuture<Entry>> joined = new LinkedHashMap<>();
      for (Slot slot : wanted) {
        CompletableFuture<Entry> future = new CompletableFuture<>();
        CompletableFuture<Entry> other =
            purpose == Purpose.MISS ? underWay.putIfAbsent(slot, future) : null;
        Entry fresh = purpose == Purpose.MISS && other == null ? memory.get(slot) : null;
        if (other != null) {
          joined.put(slot, other);
        } else if (fresh != null
            && fresh.validity().loadedNanos - sinceNanos > 0
            && slot.silo().satisfies(fresh, floor, freshness.view())) {
          finish(slot, future).complete(fresh);
          entries.put(slot, fresh);
        } else {
          own.put(slot, future);
        }
      }
      submit(own, floor, purpose);
      own.forEach((slot, future) -> entries.put(slot, join(future, deadline)));
      wanted = new ArrayList<>();
      for (Map.Entry<Slot, CompletableFuture<Entry>> shared : joined.entrySet()) {
        Entry entry = join(shared.getValue(), deadline);
        // A build that began before this reader's commit cannot serve it; the next one will.
        if (entry.validity().belongsTo(freshness.view()) && entry.validity().includes(floor)) {
          entries.put(shared.getKey(), entry);
        } else {
          wanted.add(shared.getKey());
        }
      }
    }
    return entries;
  }

  @Override
  public void close() {
    threads.shutdownNow();
  }

  private void submit(Map<Slot, CompletableFuture<Entry>> own, long floor, Purpose purpose) {
    List<Map.Entry<Slot, CompletableFuture<Entry>>> all = List.copyOf(own.entrySet());
    for (int from = 0; from < all.size(); from += KEYS_PER_SNAPSHOT) {
      List<Map.Entry<Slot, CompletableFuture<Entry>>> chunk =
          all.subList(from, Math.min(all.size(), from + KEYS_PER_SNAPSHOT));
      try {
        threads.execute(() -> {
          try {
            run(chunk, floor, purpose);
          } catch (RuntimeException | Error e) {
            fail(chunk, e);
          }
        });
      } catch (RejectedExecutionException e) {
        fail(
            chunk,
            new ModelUnavailableException(
                "more than silo.build.queue, " + settings.queue() + ", builds are waiting", null));
      }
    }
  }

  private void run(
      List<Map.Entry<Slot, CompletableFuture<Entry>>> chunk, long floor, Purpose purpose) {
    TieredSilo<?, ?> silo = chunk.get(0).getKey().silo();
    Definition definition = silo.definition();
    Validity.Load load = silo.beginLoad();
    View view = load.view();
    List<String> keys =
        chunk.stream().map(each -> definition.keys().spell(each.getKey().key())).toList();
    List<Built> results =
        builder.build(
            definition, keys, floor, purpose == Purpose.BYPASS ? null : view.checkpoint());
    switch (purpose) {
      case MISS -> storeWriter.storeIfPossible(definition, results, view.checkpoint());
      case GENERATE -> storeWriter.storeOrThrow(definition, results, view.checkpoint());
      case BYPASS -> {}
    }
    reportUnavailability(definition, results);
    for (int i = 0; i < results.size(); i++) {
      Slot slot = chunk.get(i).getKey();
      if (results.get(i) instanceof Built.Done done) {
        Entry entry = Entry.of(definition, load, done.draft());
        if (purpose == Purpose.MISS) {
          memory.keep(slot, entry, view);
        }
        finish(slot, chunk.get(i).getValue()).complete(entry);
      } else if (results.get(i) instanceof Built.Failed failed) {
        finish(slot, chunk.get(i).getValue()).completeExceptionally(failed.cause());
      }
    }
  }

  /** Its readers get a stale document or a 503, which would otherwise hide the cause. */
  private void reportUnavailability(Definition definition, List<Built> results) {
    for (Built result : results) {
      if (result instanceof Built.Failed failed
          && failed.cause() instanceof ModelUnavailableException cause) {
        problems.reportProblem(
            "Building " + definition.name() + " for readers",
            cause.getMessage()
                + ". Readers get stale documents or 503; unless a restore or migration is in progress, correct the presenter's SQL.");
      }
    }
  }

  private void fail(List<Map.Entry<Slot, CompletableFuture<Entry>>> chunk, Throwable failure) {
    chunk.forEach(each -> finish(each.getKey(), each.getValue()).completeExceptionally(failure));
  }

  /** Called before the future completes, so that a waiter who needs a newer build can start one. */
  private CompletableFuture<Entry> finish(Slot slot, CompletableFuture<Entry> future) {
    underWay.remove(slot, future);
    return future;
  }

  private Entry join(CompletableFuture<Entry> future, long deadline) {
    try {
      while (deadline - System.nanoTime() > AVAILABILITY_CHECK_NANOS) {
        try {
          return future.get(AVAILABILITY_CHECK_NANOS, TimeUnit.NANOSECONDS);
        } catch (TimeoutException _) {
          // A build on a frozen server would hold its readers for the whole timeout.
          positions.requireAvailable();
        }
      }
      return future.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException thrown
          ? thrown
          : new IllegalStateException(e.getCause());
    } catch (TimeoutException e) {
      throw new ModelUnavailableException(
          "no build finished within silo.build.timeout, " + settings.timeout().toMillis() + " ms",
          e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new ModelUnavailableException("the wait for a build was interrupted", e);
    }
  }
}
