package dev.silovator.worker.job;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Updates.set;

import com.mongodb.ErrorCategory;
import com.mongodb.MongoWriteException;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.ReplaceOptions;
import com.mongodb.client.model.Updates;
import dev.silovator.definition.Definition;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.bson.Document;
import org.bson.conversions.Bson;

/** The jobs that nobody has to ask for: a fill of each silo, and the auditor's passes. */
public final class Routine {
  private static final String AUDITOR = "auditor";
  private static final Duration AUDITOR_BACKOFF = Duration.ofMinutes(1);
  private static final Duration KEPT = Duration.ofDays(7);

  private final JobRecords records;

  Routine(JobRecords records) {
    this.records = records;
  }

  /**
   * Has a silo's missing documents built. If that is under way, it is done once more afterwards.
   */
  public void fill(Definition silo, long epoch) {
    if (records
            .collection()
            .updateOne(
                and(eq(fillId(silo)), eq("epoch", epoch), JobRecords.UNFINISHED),
                set("again", true))
            .getMatchedCount()
        == 0) {
      replace(eq(fillId(silo)), records.draft(fillId(silo), Job.Kind.FILL, List.of(silo), 0));
    }
  }

  /** Starts a fill of each silo version that has had none in this epoch. */
  void fillNew(List<Definition> silos, long epoch) {
    Set<String> filled =
        records
            .collection()
            .distinct(
                "_id",
                and(eq("kind", Job.Kind.FILL.name()), Filters.gte("epoch", epoch)),
                String.class)
            .into(new HashSet<>());
    for (Definition silo : silos) {
      if (!filled.contains(fillId(silo))) {
        replace(
            and(eq(fillId(silo)), Filters.lt("epoch", epoch)),
            records.draft(fillId(silo), Job.Kind.FILL, List.of(silo), 0));
      }
    }
  }

  /** Starts the auditor's first pass at once, and each later one after {@code pause}. */
  void keepAuditing(List<Definition> silos, int rate, Duration pause) {
    Document last =
        records
            .collection()
            .find(eq(AUDITOR))
            .projection(Projections.include("state", "endedAt"))
            .first();
    if (last == null || isPassDue(last, pause)) {
      // The condition fails if another worker has started the pass meanwhile.
      replace(
          and(eq(AUDITOR), last == null ? eq("kind", null) : eq("endedAt", last.get("endedAt"))),
          records.draft(AUDITOR, Job.Kind.AUDITOR, silos, rate).append("repair", true));
    }
  }

  /**
   * Returns false while the silo is being filled, when an audit would report missing documents, and
   * while an operator has paused the auditor.
   */
  boolean isAuditable(Definition silo) {
    Bson isFilled = and(eq(fillId(silo)), Filters.nor(JobRecords.UNFINISHED));
    Bson isPaused = and(eq(AUDITOR), eq("state", Job.State.PAUSED.name()));
    return records.collection().countDocuments(isFilled) > 0
        && records.collection().countDocuments(isPaused) == 0;
  }

  /** Delays the next chunk of the auditor's pass by at least {@code duration} from now. */
  void postponeAuditorPass(Duration duration) {
    records
        .collection()
        .updateOne(
            and(eq(AUDITOR), JobRecords.RUNNING),
            Updates.max("notBefore", records.getClock().getMillis() + duration.toMillis()));
  }

  /** Returns the auditor and the fills whose last attempt has thrown an exception. */
  List<Job> findFailingJobs() {
    return records
        .tickets(
            and(
                Filters.regex("notes", "^" + JobRecords.FAILURE_PREFIX),
                Filters.or(
                    and(eq(AUDITOR), eq("state", Job.State.FAILED.name())),
                    and(eq("kind", Job.Kind.FILL.name()), JobRecords.RUNNING))))
        .stream()
        .map(Ticket::job)
        .toList();
  }

  private boolean isPassDue(Document lastPass, Duration pause) {
    Long endedAt = lastPass.getLong("endedAt");
    long delayMillis =
        Job.State.FAILED.name().equals(lastPass.getString("state"))
            ? Math.min(pause.toMillis(), AUDITOR_BACKOFF.toMillis())
            : pause.toMillis();
    return endedAt != null && endedAt + delayMillis <= records.getClock().getMillis();
  }

  /** Forgets old jobs, and the fills of versions that no process knows. */
  void prune(Set<String> versionedNames) {
    Bson fill = eq("kind", Job.Kind.FILL.name());
    records
        .collection()
        .deleteMany(
            Filters.or(
                and(
                    fill,
                    Filters.nin("_id", versionedNames.stream().map(Routine::fillId).toList())),
                and(
                    Filters.not(fill),
                    Filters.ne("_id", AUDITOR),
                    Filters.lt("endedAt", records.getClock().getMillis() - KEPT.toMillis()))));
  }

  private void replace(Bson filter, Document record) {
    try {
      records.collection().replaceOne(filter, record, new ReplaceOptions().upsert(true));
      records.announce();
    } catch (MongoWriteException e) {
      // A duplicate key says that another worker was first.
      if (e.getError().getCategory() != ErrorCategory.DUPLICATE_KEY) {
        throw e;
      }
    }
  }

  private static String fillId(Definition silo) {
    return fillId(silo.versionedName());
  }

  private static String fillId(String versionedName) {
    return "fill-" + versionedName.replace('/', '-');
  }
}
