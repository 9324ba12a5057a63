package dev.silovator.store;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLongArray;

/**
 * The position at which each tag was last reached, in fixed memory. It holds some 200,000 tags
 * apart, and of older ones only a bound. So an answer can be too late, which costs a needless build
 * or read, and is never too early. One thread writes.
 */
public final class RecentTags {

  /** A bucket has this many cells, and then the greatest position that has had to leave them. */
  private static final int CELLS = 7;

  /** A cell is a position, with this many bits of its tag below it. */
  private static final int MARK_BITS = 16;

  private static final int BUCKETS = 1 << (Integer.SIZE - MARK_BITS);
  private static final long MARK = (1 << MARK_BITS) - 1;
  private static final long GREATEST_IN_CELL = Long.MAX_VALUE >> MARK_BITS;

  private final AtomicLongArray buckets = new AtomicLongArray(BUCKETS * (CELLS + 1));

  /** Spares a document that is up to date a look into main memory for each of its tags. */
  private volatile long latest;

  /** Returns whether a tag is the id of a shape, which stands for every value of its anchors. */
  public static boolean isShape(long tag) {
    return (tag & 1) == 0;
  }

  /** Returns all that this class reads of some tags, in half the room. */
  public static int[] abridge(long[] tags) {
    int[] abridged = new int[tags.length];
    Arrays.setAll(abridged, i -> abridge(tags[i]));
    return abridged;
  }

  public void reached(long tag, long position) {
    latest = Math.max(latest, position);
    int first = bucket(abridge(tag));
    long mark = abridge(tag) & MARK;
    if (position > GREATEST_IN_CELL) {
      buckets.accumulateAndGet(first + CELLS, position, Math::max);
      return;
    }
    long cell = position << MARK_BITS | mark;
    int oldest = first;
    for (int i = first; i < first + CELLS; i++) {
      if ((buckets.get(i) & MARK) == mark) {
        buckets.accumulateAndGet(i, cell, Math::max);
        return;
      }
      oldest = buckets.get(i) < buckets.get(oldest) ? i : oldest;
    }
    // The bound rises first and is read last, so a reader finds the old tag in one or the other.
    buckets.accumulateAndGet(first + CELLS, buckets.get(oldest) >> MARK_BITS, Math::max);
    buckets.set(oldest, cell);
  }

  /** Returns whether one of some abridged tags may have been reached after a position. */
  public boolean reachedAfter(int[] tags, long position) {
    if (position >= latest) {
      return false;
    }
    for (int tag : tags) {
      int first = bucket(tag);
      for (int i = first; i < first + CELLS; i++) {
        long cell = buckets.get(i);
        if ((cell & MARK) == (tag & MARK) && cell >> MARK_BITS > position) {
          return true;
        }
      }
      if (buckets.get(first + CELLS) > position) {
        return true;
      }
    }
    return false;
  }

  private static int abridge(long tag) {
    return (int) (tag >>> 1);
  }

  private static int bucket(int tag) {
    return (tag >>> MARK_BITS) * (CELLS + 1);
  }
}
