package dev.silovator.worker.job;

import com.fasterxml.jackson.annotation.JsonValue;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A long operation, as it stood when it was read.
 *
 * @param id names it
 * @param kind what it does
 * @param state whether it goes on
 * @param silos the silos that it covers
 * @param rate the most keys a second, or 0 for no limit
 * @param done how many keys it has been through
 * @param total about how many there are
 * @param counts its totals by {@link Count} label; those at 0 are left out
 * @param notes what an operator should know of its result
 * @param findings the first hundred documents that an audit found at fault
 * @param startedAt when it was asked for
 * @param endedAt when it ended, or null
 */
public record Job(
    String id,
    Kind kind,
    State state,
    List<String> silos,
    int rate,
    long done,
    long total,
    Map<String, Long> counts,
    List<String> notes,
    List<Finding> findings,
    Instant startedAt,
    @Nullable Instant endedAt) {

  /** What a job does. */
  public enum Kind {
    /** Builds every document and removes orphans. */
    REBUILD,
    /** Builds the documents that are missing, as for a new silo, version or epoch. */
    FILL,
    /** Builds or removes the documents that stored events reach. */
    REPLAY,
    /** Compares documents with the model. */
    AUDIT,
    /** The slow, repairing audit that runs by itself. */
    AUDITOR,
    /** The audit of a few documents that follows a deploy. */
    SAMPLE;

    @JsonValue
    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }

    /** Returns whether documents may be missing or old until it ends. */
    public boolean builds() {
      return this == REBUILD || this == FILL || this == REPLAY;
    }
  }

  /** Whether a job goes on. */
  public enum State {
    RUNNING,
    PAUSED,
    DONE,
    CANCELLED,
    FAILED;

    @JsonValue
    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }

    public boolean ended() {
      return this != RUNNING && this != PAUSED;
    }
  }

  /** The things that jobs count. */
  public enum Count {
    /** Row changes read by a replay. */
    EVENTS,
    GENERATED,
    REMOVED,
    /** Documents that a replay built although no stored event reached them. */
    COMPLETED,
    /** Keys whose build threw. */
    FAILED,
    /** Documents that an audit found right. */
    AGREED,
    WRONG,
    MISSING,
    ORPHANED,
    REPAIRED,
    /** Documents that kept changing, or depend on more than MySQL, so could not be compared. */
    CHANGING,
    /** Documents that differed while the pipeline was stalled, so may or may not be at fault. */
    UNVERIFIED;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /**
   * A document at fault.
   *
   * @param silo its silo
   * @param key its spelt key
   * @param fault the label of {@code WRONG}, {@code MISSING}, {@code ORPHANED} or {@code FAILED}
   * @param details each field that differs, with both values, or the error
   */
  public record Finding(String silo, String key, String fault, List<String> details) {}

  public long count(Count count) {
    return counts.getOrDefault(count.label(), 0L);
  }

  /** Returns how many documents an audit found at fault, repaired or not. */
  public long faults() {
    return count(Count.WRONG) + count(Count.MISSING) + count(Count.ORPHANED) + count(Count.FAILED);
  }
}
