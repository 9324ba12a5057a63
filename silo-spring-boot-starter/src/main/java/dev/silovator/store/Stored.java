package dev.silovator.store;

import java.util.Arrays;
import org.bson.RawBsonDocument;
import org.jspecify.annotations.Nullable;

/**
 * A document as it was read. Times are milliseconds since 1970.
 *
 * @param id {@code version:key}
 * @param fields the presenter's values; null in a placeholder, and where they were not asked for
 * @param epoch the epoch in which its positions count
 * @param at its values include every commit up to this position; -1 in a placeholder
 * @param dirtyAt the position of the last change that reached it
 * @param cleanThrough while it is dirty, no unbuilt change is at or below this position
 * @param deps its tags
 * @param checked whether the matcher has compared it with the events that passed during its build
 * @param awaitsCheck whether it is marked as unchecked; one that is neither was not written here
 * @param inserted whether it was written where there was no document, and is not yet checked
 * @param revision new with each write
 * @param dueAt when the passing of time changes its values, or {@link #NEVER}
 * @param dropAt when it is dropped unless read, or {@link #NEVER}
 * @param changedAt when its first unbuilt change was committed, or {@link #NEVER}
 * @param queued whether it waits for a build
 * @param notBefore until when a change does not rebuild it, or 0
 * @param cost how many microseconds its build took
 * @param attempts how many builds have failed since the last good one
 */
@SuppressWarnings("ArrayRecordComponent") // Read on every miss, and never compared.
public record Stored(
    String id,
    @Nullable RawBsonDocument fields,
    long epoch,
    long at,
    long dirtyAt,
    long cleanThrough,
    long[] deps,
    boolean checked,
    boolean awaitsCheck,
    boolean inserted,
    long revision,
    long dueAt,
    long dropAt,
    long changedAt,
    boolean queued,
    long notBefore,
    long cost,
    int attempts) {

  /** A time that does not come. */
  public static final long NEVER = Long.MAX_VALUE;

  public boolean dirty() {
    return dirtyAt > at;
  }

  /** Returns whether it has every one of some tags. */
  public boolean hasTags(long[] tags) {
    long[] sorted = deps.clone();
    Arrays.sort(sorted);
    return Arrays.stream(tags).allMatch(tag -> Arrays.binarySearch(sorted, tag) >= 0);
  }

  public String version() {
    return id.substring(0, Math.max(0, id.indexOf(':')));
  }

  public String key() {
    return keyOf(id);
  }

  public static String keyOf(String id) {
    return id.substring(id.indexOf(':') + 1);
  }

  /** Returns the position up to which the values are right, given {@code settled} as read first. */
  public long validThrough(long settled) {
    return checked ? Math.max(at, dirty() ? Math.min(cleanThrough, settled) : settled) : at;
  }

  /** Returns whether a slow builder may have put this back after the worker had removed it. */
  public boolean mayBeResurrected(long matched) {
    return inserted && !checked && at < matched;
  }
}
