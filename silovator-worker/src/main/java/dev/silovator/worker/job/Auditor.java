package dev.silovator.worker.job;

import dev.silovator.build.Builder;
import dev.silovator.build.Built;
import dev.silovator.build.Model;
import dev.silovator.definition.Definition;
import dev.silovator.loop.Outage;
import dev.silovator.mysql.Gtids;
import dev.silovator.mysql.Pools;
import dev.silovator.store.Checkpoint;
import dev.silovator.store.Store;
import dev.silovator.store.Stored;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;
import org.bson.BsonDocument;
import org.bson.BsonValue;
import org.bson.RawBsonDocument;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.util.StringUtils;

/**
 * Compares documents with fresh builds. A difference is a fault only once the matcher has settled
 * everything that the build could have seen and has left that same document clean. So a write that
 * lands during the comparison raises no alarm.
 */
public final class Auditor implements MeterBinder {
  private static final Logger log = LoggerFactory.getLogger(Auditor.class);
  private static final int ROUNDS = 4;
  private static final Duration STALLED = Duration.ofSeconds(10);
  private static final Duration CATCH_UP = Duration.ofSeconds(1);
  private static final int LONGEST_VALUE = 300;

  private final Builder builder;
  private final Store store;
  private final Drain drain;
  private final Pools pools;
  private final Clock clock;
  private final Map<Job.Count, LongAdder> drift =
      new EnumMap<>(
          Map.of(
              Job.Count.WRONG,
              new LongAdder(),
              Job.Count.MISSING,
              new LongAdder(),
              Job.Count.ORPHANED,
              new LongAdder()));

  private record Suspect(
      String key, @Nullable Stored document, Job.Count fault, List<String> details) {}

  public Auditor(Builder builder, Store store, Drain drain, Pools pools, Model model) {
    this.builder = builder;
    this.store = store;
    this.drain = drain;
    this.pools = pools;
    this.clock = model.clock();
  }

  @Override
  public void bindTo(MeterRegistry registry) {
    drift.forEach((fault, count) ->
        FunctionCounter.builder("silo.drift", count, LongAdder::sum)
            .description("Documents that an audit found at fault")
            .tag("fault", fault.label())
            .register(registry));
  }

  /** Returns each field in which stored values differ from built ones, with both. */
  public static List<String> differences(
      Definition silo, RawBsonDocument stored, RawBsonDocument built) {
    if (stored.getByteBuffer().asNIO().equals(built.getByteBuffer().asNIO())) {
      return List.of();
    }
    Collection<String> names;
    try {
      // Decoded, because the order of a set or a map is no difference.
      names = silo.codec().differences(silo.codec().decode(stored), silo.codec().decode(built));
    } catch (IllegalArgumentException e) {
      names =
          Stream.concat(built.keySet().stream(), stored.keySet().stream())
              .distinct()
              .filter(name -> !Objects.equals(stored.get(name), built.get(name)))
              .toList();
    }
    return names.stream()
        .map(name ->
            name
                + ": the document has "
                + show(stored.get(name))
                + ", the model "
                + show(built.get(name)))
        .toList();
  }

  /** Counts what it finds, and returns the keys whose documents are wrong, missing or orphaned. */
  List<String> compare(
      Definition silo, List<String> keys, Checkpoint checkpoint, Job.Kind kind, Tally tally)
      throws InterruptedException {
    List<String> faulty = new ArrayList<>();
    List<String> open = keys;
    for (int round = 0; round < ROUNDS && !open.isEmpty(); round++) {
      List<Suspect> suspects = suspects(silo, open, checkpoint, kind == Job.Kind.SAMPLE, tally);
      if (suspects.isEmpty()) {
        return faulty;
      }
      long position = Gtids.executed(pools.jdbc()).position();
      if (!drain.awaitSettled(position, STALLED)) {
        tally.add(Job.Count.UNVERIFIED, suspects.size());
        return faulty;
      }
      Map<String, Stored> after =
          store
              .documents(silo.name())
              .headers(suspects.stream().map(suspect -> silo.id(suspect.key())).toList());
      open = new ArrayList<>();
      for (Suspect suspect : suspects) {
        // No revision shows that an absent document stayed so, so that has to be seen twice.
        if (stoodStill(suspect.document(), after.get(silo.id(suspect.key())))
            && (suspect.document() != null || round > 0)) {
          report(silo, suspect, tally);
          faulty.add(suspect.key());
        } else {
          open.add(suspect.key());
        }
      }
      if (!open.isEmpty()) {
        // Somebody waits for this answer, so a presenter that lags on purpose is built early.
        if (kind == Job.Kind.AUDIT) {
          store.documents(silo.name()).backlog().hurry(position);
        }
        drain.awaitBuilt(silo, position, CATCH_UP);
      }
    }
    tally.add(Job.Count.CHANGING, open.size());
    return faulty;
  }

  private List<Suspect> suspects(
      Definition silo, List<String> keys, Checkpoint checkpoint, boolean withTags, Tally tally) {
    Map<String, Stored> documents =
        store.documents(silo.name()).load(keys.stream().map(silo::id).toList());
    long position = Gtids.executed(pools.jdbc()).position();
    List<Suspect> suspects = new ArrayList<>();
    for (Built built : builder.build(silo, keys, position, withTags ? checkpoint : null)) {
      Stored document = documents.get(silo.id(built.key()));
      if (built instanceof Built.Done done) {
        Suspect suspect = suspect(silo, done, document, checkpoint, tally);
        if (suspect != null) {
          suspects.add(suspect);
        }
      } else if (silo.keys().tryParse(built.key()).isEmpty()) {
        suspects.add(new Suspect(built.key(), document, Job.Count.ORPHANED, List.of()));
      } else if (built instanceof Built.Failed failed) {
        report(
            silo,
            new Suspect(
                failed.key(), document, Job.Count.FAILED, List.of(Outage.describe(failed.cause()))),
            tally);
      }
    }
    return suspects;
  }

  private @Nullable Suspect suspect(
      Definition silo,
      Built.Done built,
      @Nullable Stored document,
      Checkpoint checkpoint,
      Tally tally) {
    RawBsonDocument fresh = built.draft().fields();
    if (document == null && (fresh == null || silo.onDemand())) {
      return null;
    }
    if (fresh == null) {
      return new Suspect(built.key(), document, Job.Count.ORPHANED, List.of());
    }
    if (document == null || document.fields() == null || document.epoch() != checkpoint.epoch()) {
      return new Suspect(built.key(), document, Job.Count.MISSING, List.of());
    }
    if (Math.max(document.at(), document.dirtyAt()) > built.draft().at()) {
      return new Suspect(
          built.key(),
          document,
          Job.Count.WRONG,
          List.of("it claims a position that MySQL has not reached"));
    }
    List<String> differences = differences(silo, document.fields(), fresh);
    // New code can give the same values from other rows, whose changes the document would miss.
    if (differences.isEmpty() && !document.hasTags(built.draft().deps())) {
      differences = List.of("it lacks dependencies that this release has");
    }
    if (document.dueAt() == Stored.NEVER && built.draft().dueAt() != Stored.NEVER) {
      return new Suspect(
          built.key(),
          document,
          Job.Count.WRONG,
          differences.isEmpty()
              ? List.of("it depends on the time, and is never due")
              : differences);
    }
    if (differences.isEmpty() || built.draft().drifts()) {
      tally.add(differences.isEmpty() ? Job.Count.AGREED : Job.Count.CHANGING, 1);
      return null;
    }
    return new Suspect(built.key(), document, Job.Count.WRONG, differences);
  }

  private boolean stoodStill(@Nullable Stored before, @Nullable Stored after) {
    if (before == null || after == null) {
      return before == null && after == null;
    }
    return before.revision() == after.revision()
        && !after.awaitsCheck()
        && !after.queued()
        && after.dueAt() > clock.millis();
  }

  private void report(Definition silo, Suspect suspect, Tally tally) {
    tally.add(suspect.fault(), 1);
    tally.findings.add(
        new Job.Finding(silo.name(), suspect.key(), suspect.fault().label(), suspect.details()));
    LongAdder count = drift.get(suspect.fault());
    if (count != null) {
      count.increment();
      // Without the values, which are not for logs.
      log.warn("The document {}/{} is {}.", silo.name(), suspect.key(), suspect.fault().label());
    }
  }

  private static String show(@Nullable BsonValue value) {
    if (value == null) {
      return "nothing";
    }
    String json = new BsonDocument("", value).toJson();
    return StringUtils.truncate(
        json.substring(json.indexOf(':') + 2, json.length() - 1), LONGEST_VALUE);
  }
}
