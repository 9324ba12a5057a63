package dev.silovator.worker.regenerate;

import static java.util.Objects.requireNonNull;

import dev.silovator.NoKey;
import dev.silovator.build.Builder;
import dev.silovator.build.Built;
import dev.silovator.definition.Definition;
import dev.silovator.loop.Outage;
import dev.silovator.read.Counts;
import dev.silovator.store.Backlog;
import dev.silovator.store.Checkpoint;
import dev.silovator.store.Documents;
import dev.silovator.store.Draft;
import dev.silovator.store.Marks;
import dev.silovator.store.Store;
import dev.silovator.store.Stored;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Builds documents and writes or removes them, and records each failure on its document. */
public final class Generator implements MeterBinder {
  private static final Logger log = LoggerFactory.getLogger(Generator.class);

  /** Bounds the memory of a batch of large documents, and how long a snapshot stays open. */
  private static final int KEYS_PER_SNAPSHOT = 250;

  private final Builder builder;
  private final Store store;
  private final Counts counts;
  private final Set<String> reportedCoarse = ConcurrentHashMap.newKeySet();
  private volatile @Nullable Timer lag;

  /**
   * What became of some keys.
   *
   * @param generated how many documents were written
   * @param removed how many existed and had no root
   * @param failed how many could not be built
   */
  public record Outcome(int generated, int removed, int failed) {
    Outcome plus(Outcome other) {
      return new Outcome(
          generated + other.generated, removed + other.removed, failed + other.failed);
    }
  }

  public Generator(Builder builder, Store store, Counts counts) {
    this.builder = builder;
    this.store = store;
    this.counts = counts;
  }

  @Override
  public void bindTo(MeterRegistry registry) {
    lag =
        Timer.builder("silo.lag")
            .description("From a commit to the document that holds it")
            .publishPercentileHistogram()
            .maximumExpectedValue(Duration.ofMinutes(5))
            .register(registry);
  }

  /** Builds those keys whose documents, null where there is none, are wanted. */
  public Outcome generate(
      Definition silo,
      List<String> keys,
      Checkpoint checkpoint,
      long atLeast,
      Predicate<@Nullable Stored> wanted) {
    Outcome outcome = new Outcome(0, 0, 0);
    for (int from = 0; from < keys.size(); from += KEYS_PER_SNAPSHOT) {
      List<String> some = keys.subList(from, Math.min(keys.size(), from + KEYS_PER_SNAPSHOT));
      Map<String, Stored> before =
          store.documents(silo.name()).headers(some.stream().map(silo::id).toList());
      List<String> chosen =
          some.stream().filter(key -> wanted.test(before.get(silo.id(key)))).toList();
      long needed =
          before.values().stream()
              .mapToLong(document -> claimed(document, checkpoint))
              .reduce(atLeast, Math::max);
      if (!chosen.isEmpty()) {
        outcome =
            outcome.plus(
                write(
                    silo,
                    builder.build(silo, chosen, needed, checkpoint),
                    before,
                    checkpoint,
                    null));
      }
    }
    return outcome;
  }

  /**
   * Builds documents, as they were just read, for a change that has not been marked on them.
   * Returns whether one may have gained a tag, and so await a check.
   */
  boolean regenerate(
      Definition silo, List<Stored> documents, Checkpoint checkpoint, Marks.Change change) {
    Map<String, Stored> before =
        documents.stream().collect(Collectors.toMap(Stored::id, document -> document));
    List<Built> results =
        builder.build(
            silo, documents.stream().map(Stored::key).toList(), change.position(), checkpoint);
    write(silo, results, before, checkpoint, change);
    return results.stream()
        .anyMatch(result ->
            result instanceof Built.Done done
                && !requireNonNull(before.get(done.draft().id())).hasTags(done.draft().deps()));
  }

  private Outcome write(
      Definition silo,
      List<Built> results,
      Map<String, Stored> before,
      Checkpoint checkpoint,
      Marks.@Nullable Change unmarked) {
    Documents documents = store.documents(silo.name());
    List<Built.Done> done = new ArrayList<>();
    List<String> impossible = new ArrayList<>();
    int generated = 0;
    int removed = 0;
    int failed = 0;
    for (Built result : results) {
      Stored old = before.get(silo.id(result.key()));
      if (result instanceof Built.Failed && silo.keys().tryParse(result.key()).isEmpty()) {
        impossible.add(silo.id(result.key()));
        removed++;
      } else if (result instanceof Built.Failed failure) {
        fail(silo, failure.key(), old, checkpoint, failure.at(), failure.cause());
        failed++;
      } else if (result instanceof Built.Done built && built.draft().size() > Draft.MOST_BYTES) {
        fail(
            silo,
            built.key(),
            old,
            checkpoint,
            built.draft().at(),
            new IllegalStateException(built.draft().tooLarge()));
        failed++;
      } else if (result instanceof Built.Done built) {
        done.add(built);
        reportCoarse(silo, built);
        generated += built.draft().fields() != null ? 1 : 0;
        removed += built.draft().fields() == null && old != null ? 1 : 0;
        // It was read before the build began, so only damage can put it ahead, where it would stay.
        if (old != null && claimed(old, checkpoint) > built.draft().at()) {
          impossible.add(old.id());
        }
      }
    }
    if (!impossible.isEmpty()) {
      documents.drop(impossible);
    }
    documents.writeOver(
        checkpoint.epoch(),
        builder.prepare(checkpoint.epoch(), done),
        before.keySet(),
        unmarked == null ? null : unmarked.cause());
    recordLag(silo, done, before, unmarked);
    counts.of(silo.name()).built(done.size(), failed);
    return new Outcome(generated, removed, failed);
  }

  /**
   * Once for a silo, and not where it is expected: in a single document, or one that says it lags.
   */
  private void reportCoarse(Definition silo, Built.Done built) {
    if (silo.keys().type() != NoKey.class
        && silo.timing().atMostEvery().isZero()
        && !built.dependencies().coarse().isEmpty()
        && reportedCoarse.add(silo.name())) {
      log.warn(
          "Documents of {} are right, but are rebuilt more often than they need be. They depend on {}.",
          silo.name(),
          String.join("; and on ", built.dependencies().coarse()));
    }
  }

  private static long claimed(Stored document, Checkpoint checkpoint) {
    return document.epoch() == checkpoint.epoch() ? Math.max(document.at(), document.dirtyAt()) : 0;
  }

  private void fail(
      Definition silo,
      String key,
      @Nullable Stored old,
      Checkpoint checkpoint,
      long at,
      RuntimeException cause) {
    int attempt = old == null ? 1 : old.attempts() + 1;
    String error = Outage.describe(cause);
    Duration delay =
        store
            .documents(silo.name())
            .backlog()
            .fail(silo.id(key), checkpoint.epoch(), at, attempt, error);
    if (attempt < Backlog.ATTEMPTS) {
      log.atWarn()
          .setCause(attempt == 1 ? cause : null)
          .log(
              "Could not build {}/{} (attempt {} of {}): {}. Retrying in {} ms.",
              silo.name(),
              key,
              attempt,
              Backlog.ATTEMPTS,
              error,
              delay.toMillis());
    } else if (attempt == Backlog.ATTEMPTS) {
      log.error(
          "Parked {}/{} after {} failed builds: {}. Readers go to the model; it is tried again on a change, on `retry`, and every {} minutes.",
          silo.name(),
          key,
          attempt,
          error,
          delay.toMinutes());
    }
  }

  private void recordLag(
      Definition silo,
      List<Built.Done> done,
      Map<String, Stored> before,
      Marks.@Nullable Change unmarked) {
    Timer timer = lag;
    if (timer != null && silo.timing().atMostEvery().isZero()) {
      long now = System.currentTimeMillis();
      for (Built.Done built : done) {
        Stored old = before.get(built.draft().id());
        long changedAt =
            old != null && old.dirty()
                ? old.changedAt()
                : unmarked == null ? Stored.NEVER : unmarked.time().toEpochMilli();
        if (changedAt <= now) {
          timer.record(now - changedAt, TimeUnit.MILLISECONDS);
        }
      }
    }
  }
}
