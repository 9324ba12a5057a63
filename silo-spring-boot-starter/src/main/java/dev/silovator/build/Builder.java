package dev.silovator.build;

import dev.silovator.codec.TenantKey;
import dev.silovator.definition.Definition;
import dev.silovator.definition.Timing;
import dev.silovator.loop.Outage;
import dev.silovator.settings.Misconfigured;
import dev.silovator.settings.SiloProperties;
import dev.silovator.store.Checkpoint;
import dev.silovator.store.Draft;
import dev.silovator.store.Shapes;
import dev.silovator.store.Stored;
import dev.silovator.tracking.Analyser;
import dev.silovator.tracking.Shape;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.bson.RawBsonDocument;
import org.jspecify.annotations.Nullable;
import org.springframework.transaction.UnexpectedRollbackException;
import org.springframework.util.Assert;

/** Builds documents, many to a snapshot. */
public final class Builder {
  private static final long[] NO_TAGS = {};

  /** Keeps a presenter that states a time in the past from being rebuilt without pause. */
  private static final long OVERDUE_REFRESH_MILLIS = 1000;

  private static final int REST_PER_COST = 20;
  private static final int MAX_CONFLICT_RETRIES = 2;

  private final Model model;
  private final Sessions sessions;
  private final Analysers analysers;

  private final Shapes shapes;
  private final Duration maxStaleness;

  /** Ends a snapshot whose persistence context a failure may have left unusable. */
  private static final class Abandoned extends RuntimeException {
    private static final long serialVersionUID = 1L;

    final long at;
    final RuntimeException failure;

    Abandoned(long at, RuntimeException failure) {
      super(null, failure, false, false);
      this.at = at;
      this.failure = failure;
    }
  }

  /** A statement read something that no event will tell of. */
  private static final class Untracked extends IllegalStateException {
    private static final long serialVersionUID = 1L;

    Untracked(Definition definition, Object what) {
      super(
          definition.name()
              + " reads "
              + what
              + ", whose changes are not in this database's events. Give the presenter a refresh period, or read only this database.");
    }
  }

  public Builder(
      Model model, Sessions sessions, Analysers analysers, Shapes shapes, SiloProperties settings) {

    this.model = model;
    this.sessions = sessions;
    this.analysers = analysers;

    this.shapes = shapes;
    this.maxStaleness = settings.maxStaleness();
  }

  /**
   * Builds each key, in order, as of a position or later. The thread must have no transaction.
   * Without a checkpoint the drafts have no tags, and are only fit to be served.
   *
   * @throws ModelUnavailableException if MySQL does not answer
   */
  public List<Built> build(
      Definition definition, List<String> keys, long atLeast, @Nullable Checkpoint checkpoint) {
    Map<Optional<String>, List<String>> keysByTenant =
        keys.stream()
            .collect(
                Collectors.groupingBy(
                    key -> definition.keys().tryParse(key).map(TenantKey::getTenant)));
    Map<String, Built> resultsByKey = new HashMap<>();
    keysByTenant.forEach((tenant, tenantKeys) ->
        buildAsTenant(definition, tenant.orElse(null), tenantKeys, atLeast, checkpoint)
            .forEach(result -> resultsByKey.put(result.key(), result)));
    return keys.stream().map(resultsByKey::get).toList();
  }

  private List<Built> buildAsTenant(
      Definition definition,
      @Nullable String tenant,
      List<String> keys,
      long atLeast,
      @Nullable Checkpoint checkpoint) {
    List<Built> results = new ArrayList<>(keys.size());
    int conflictCount = 0;
    boolean reloaded = false;
    boolean sharing = true;
    while (results.size() < keys.size()) {
      Analyser analyser = analysers.current(checkpoint);
      List<String> left = sharing ? keys.subList(results.size(), keys.size()) : List.of();
      Batch batch =
          new Batch(
              model.contexts(),
              left.stream()
                  .flatMap(key -> definition.keys().tryParse(key).stream())
                  .map(TenantKey::getPresenterKey)
                  .distinct()
                  .toList());
      try {
        sessions.inSnapshot(
            atLeast,
            tenant,
            snapshot -> {
              while (results.size() < keys.size()) {
                results.add(
                    buildOne(
                        definition,
                        keys.get(results.size()),
                        snapshot,
                        batch,
                        analyser,
                        checkpoint));
              }
              return results;
            });
      } catch (Abandoned e) {
        if (batch.failed()) {
          sharing = false;
        } else if (e.failure instanceof Untracked && !reloaded) {
          analysers.suspect();
          reloaded = true;
        } else {
          results.add(
              new Built.Failed(keys.get(results.size()), e.at, translateFailure(e.failure)));
        }
      } catch (ModelUnavailableException e) {
        if (SqlFailureKind.classify(e) != SqlFailureKind.SNAPSHOT_CONFLICT
            || ++conflictCount > MAX_CONFLICT_RETRIES) {
          throw e;
        }
      } catch (Misconfigured e) {
        // The tenant has no usable session. Other tenants' keys are not affected.
        keys.subList(results.size(), keys.size())
            .forEach(key -> results.add(new Built.Failed(key, atLeast, e)));
      } catch (UnexpectedRollbackException e) {
        // A presenter caught a repository's exception. Its results stand, and nothing was written.
      }
    }
    return results;
  }

  /** Returns the drafts of some builds, which may be written now that their shapes are stored. */
  public List<Draft> prepare(long epoch, List<Built.Done> built) {
    Set<Shape> met = new HashSet<>();
    built.forEach(done -> met.addAll(done.dependencies().shapes()));
    shapes.save(epoch, met);
    return built.stream().map(Built.Done::draft).toList();
  }

  /** A table may be missing only for a moment, so readers may have the previous document. */
  private static RuntimeException translateFailure(RuntimeException failure) {
    return SqlFailureKind.classify(failure) == SqlFailureKind.MISSING_OBJECT
        ? new ModelUnavailableException(Outage.describe(failure), failure)
        : failure;
  }

  private Built.Done buildOne(
      Definition definition,
      String key,
      Snapshot snapshot,
      Batch batch,
      Analyser analyser,
      @Nullable Checkpoint checkpoint) {
    TimeFrame time = model.newTimeFrame();
    Recording recording =
        new Recording(
            analyser.begin(definition.name(), definition.tables()), time, snapshot.jdbc());
    try {
      RawBsonDocument fields = compute(definition, key, snapshot, batch, recording);
      Assert.state(!batch.failed(), "a shared load failed, and the presenter caught it");
      if (definition.timing().refresh() == null
          && (recording.usedOtherDataSource || !recording.dependencies.untracked().isEmpty())) {
        throw new Untracked(
            definition,
            recording.usedOtherDataSource
                ? "another data source"
                : String.join(", ", recording.dependencies.untracked()));
      }
      long[] tags =
          checkpoint == null
              ? NO_TAGS
              : recording.dependencies.tags(snapshot.jdbc(), checkpoint.digests());
      long cost = recording.costMicros();
      return new Built.Done(
          key,
          draft(definition, key, fields, snapshot.position(), tags, time, cost),
          recording.dependencies);
    } catch (RuntimeException e) {
      throw new Abandoned(snapshot.position(), e);
    } catch (StackOverflowError | AssertionError | LinkageError e) {
      throw new Abandoned(snapshot.position(), new IllegalStateException(e));
    }
  }

  private @Nullable RawBsonDocument compute(
      Definition definition, String key, Snapshot snapshot, Batch batch, Recording recording) {
    Object parsed = TenantKey.getPresenterKey(definition.keys().parse(key));
    // Each presenter loads its own rows, so that its statements are recorded.
    model.contexts().resetContext();
    snapshot.begin(recording);
    RawBsonDocument fields;
    try {
      fields = model.compute(definition, parsed, recording.time, batch.of(parsed, recording));
    } catch (RuntimeException | Error e) {
      if (snapshot.end()) {
        throw overran(e);
      }
      throw e;
    }
    if (snapshot.end()) {
      throw overran(null);
    }
    RuntimeException caughtFailure = snapshot.getStatementFailure();
    if (caughtFailure != null) {
      throw caughtFailure;
    }
    return fields;
  }

  private RuntimeException overran(@Nullable Throwable thrown) {
    RuntimeException failure =
        new ModelUnavailableException(
            "the build took longer than silo.build.timeout, " + sessions.limit().toMillis() + " ms",
            null);
    if (thrown != null) {
      failure.addSuppressed(thrown);
    }
    return failure;
  }

  private Draft draft(
      Definition definition,
      String key,
      @Nullable RawBsonDocument fields,
      long at,
      long[] tags,
      TimeFrame time,
      long cost) {
    Timing timing = definition.timing();
    Instant clock = model.clock().instant();
    long dueAt = time.dueAt();
    long refreshAt = time.refreshAt();
    if (refreshAt <= clock.toEpochMilli()) {
      refreshAt = clock.toEpochMilli() + OVERDUE_REFRESH_MILLIS;
    }
    UnaryOperator<Instant> refresh = timing.refresh();
    if (refresh != null) {
      Instant next = refresh.apply(clock);
      refreshAt = Math.min(refreshAt, next.toEpochMilli());
      dueAt = Math.min(dueAt, next.plus(maxStaleness).toEpochMilli());
    }
    long now = System.currentTimeMillis();
    long rest = Math.max(timing.atMostEvery().toMillis(), restAfter(cost));
    long notBefore = rest == 0 ? 0 : now + rest;
    long dropAt = definition.onDemand() ? now + timing.idle().toMillis() : Stored.NEVER;
    return new Draft(
        definition.id(key), fields, at, tags, dueAt, refreshAt, notBefore, dropAt, cost);
  }

  /**
   * Returns how many milliseconds a slow document is left alone after a build. One that every write
   * changes would otherwise take a whole thread, and MySQL a core, for a freshness that nobody was
   * promised.
   */
  private long restAfter(long costMicros) {
    return costMicros < Draft.SLOW_MICROS
        ? 0
        : Math.min(REST_PER_COST * costMicros / 1000, maxStaleness.toMillis() / 3);
  }
}
