package dev.silovator.store;

import org.bson.RawBsonDocument;
import org.jspecify.annotations.Nullable;

/**
 * The result of a build, ready to be written. Times are milliseconds since 1970.
 *
 * @param id {@code version:key}
 * @param fields the presenter's values, or null if there is no root and the document is to go
 * @param at the position read before the build's snapshot
 * @param deps its tags
 * @param dueAt when readers stop trusting it, or {@link Stored#NEVER}
 * @param refreshAt when the worker rebuilds it without a change, or {@link Stored#NEVER}
 * @param notBefore until when a change does not rebuild it, or 0
 * @param dropAt when it is dropped unless read, or {@link Stored#NEVER}
 * @param cost how many microseconds the build took
 */
@SuppressWarnings("ArrayRecordComponent") // Made for every build, and never compared.
public record Draft(
    String id,
    @Nullable RawBsonDocument fields,
    long at,
    long[] deps,
    long dueAt,
    long refreshAt,
    long notBefore,
    long dropAt,
    long cost) {

  /** The most that a presenter's values may take, which leaves room within MongoDB's 16 MB. */
  public static final int MOST_BYTES = 15 * 1024 * 1024;

  /** A build that takes so long is followed by a rest, and nothing waits for the next. */
  public static final long SLOW_MICROS = 10_000;

  public int size() {
    return fields == null ? 0 : fields.getByteBuffer().remaining();
  }

  /** Says why a draft over {@link #MOST_BYTES} is not stored. */
  public String tooLarge() {
    return "its values take "
        + size()
        + " bytes, and a document holds "
        + MOST_BYTES
        + "; split it into pages with a record key";
  }

  /**
   * Returns whether its values follow the bare clock or a refresh, so two builds may rightly
   * differ.
   */
  public boolean drifts() {
    return dueAt != refreshAt;
  }
}
