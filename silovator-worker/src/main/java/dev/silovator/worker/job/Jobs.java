package dev.silovator.worker.job;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Filters.in;
import static com.mongodb.client.model.Updates.combine;
import static com.mongodb.client.model.Updates.set;

import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Sorts;
import dev.silovator.definition.Definition;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.concurrent.ThreadLocalRandom;
import org.bson.Document;
import org.bson.conversions.Bson;

/** Starts, lists and steers jobs. They run on whichever workers are up. */
public final class Jobs {
  private final JobRecords records;

  /** Thrown for an id that no job has. */
  public static final class NotFoundException extends NoSuchElementException {
    private static final long serialVersionUID = 1L;

    NotFoundException(String message) {
      super(message);
    }
  }

  /** Thrown on an attempt to steer a job that has ended. */
  public static final class AlreadyEndedException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    AlreadyEndedException(String message) {
      super(message);
    }
  }

  Jobs(JobRecords records) {
    this.records = records;
  }

  /** Builds every document of the silos, at no more than {@code rate} a second unless that is 0. */
  public Job rebuild(List<Definition> silos, int rate) {
    return records.start(records.draft(newId(), Job.Kind.REBUILD, silos, rate));
  }

  public Job replay(List<Definition> silos, From from, int rate) {
    return records.start(
        records
            .draft(newId(), Job.Kind.REPLAY, silos, rate)
            .append("from", from.toString())
            .append("total", 0L));
  }

  public Job audit(List<Definition> silos, boolean repair, int rate) {
    return records.start(
        records.draft(newId(), Job.Kind.AUDIT, silos, rate).append("repair", repair));
  }

  /** Returns the job, or throws {@link NotFoundException}. */
  public Job get(String id) {
    Document record = records.collection().find(eq(id)).projection(JobRecords.WITHOUT_KEYS).first();
    if (record == null) {
      throw new NotFoundException(
          "There is no job " + id + ". Jobs are kept in MongoDB, for a week.");
    }
    return new Ticket(record).job();
  }

  /** Returns the jobs that are running or paused, the oldest first. */
  public List<Job> unfinished() {
    return records.tickets(JobRecords.UNFINISHED).stream().map(Ticket::job).toList();
  }

  /**
   * Returns the jobs that have ended, the latest first, without those that ran unasked and idly.
   */
  public List<Job> ended(int limit) {
    return records
        .collection()
        .find(
            Filters.nor(
                JobRecords.UNFINISHED,
                and(
                    in(
                        "kind",
                        Job.Kind.FILL.name(),
                        Job.Kind.AUDITOR.name(),
                        Job.Kind.SAMPLE.name()),
                    eq("state", Job.State.DONE.name()),
                    eq("counts", new Document()))))
        .projection(JobRecords.WITHOUT_KEYS)
        .sort(Sorts.descending("endedAt"))
        .limit(limit)
        .map(record -> new Ticket(record).job())
        .into(new ArrayList<>());
  }

  public Job pause(String id) {
    return steer(id, set("state", Job.State.PAUSED.name()));
  }

  public Job resume(String id) {
    return steer(id, set("state", Job.State.RUNNING.name()));
  }

  public Job cancel(String id) {
    return steer(id, records.ending(Job.State.CANCELLED));
  }

  /** Sets the most keys a second; 0 lifts the limit. */
  public Job throttle(String id, int rate) {
    return steer(id, combine(set("rate", JobRecords.checked(rate)), set("notBefore", 0L)));
  }

  /** Starts a job that is left to the workers of one release, for as long as there are any. */
  Job startFor(String release, Job.Kind kind, List<Definition> silos) {
    return records.start(records.draft(newId(), kind, silos, 0).append("release", release));
  }

  private Job steer(String id, Bson change) {
    if (records.collection().updateOne(and(eq(id), JobRecords.UNFINISHED), change).getMatchedCount()
        == 0) {
      throw new AlreadyEndedException(
          "The job " + id + " is " + get(id).state().label() + " already.");
    }
    records.announce();
    return get(id);
  }

  private static String newId() {
    return HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt());
  }
}
