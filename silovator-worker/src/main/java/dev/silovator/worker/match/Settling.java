package dev.silovator.worker.match;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Works out {@code settled}. A walk reads rows later than its event, so it can miss a path that a
 * later commit has cut. That commit's own walk is a join shorter and reaches the document, unless
 * it is cut in turn. So a position is settled after as many more rounds as the longest walk has
 * joins, each of which has matched all that the walks before it could have seen.
 */
final class Settling {
  private static final int MOST_PENDING = 64;

  private final Deque<Pending> pending = new ArrayDeque<>();
  private long settled;
  private long seenByWalks;

  private static final class Pending {
    long position;
    int rounds;
    long awaited;
  }

  /** The previous matcher's walks may have seen anything up to the present position. */
  Settling(long settled, long present) {
    this.settled = settled;
    this.seenByWalks = present;
  }

  long settled() {
    return settled;
  }

  /** Notes MySQL's position as read after a round's walks. */
  void walked(long position) {
    seenByWalks = Math.max(seenByWalks, position);
  }

  /** Ends a round whose marks are stored. */
  void matched(long matched, int longestWalk) {
    if (seenByWalks <= matched) {
      pending.clear();
      settled = matched;
      return;
    }
    for (Pending each : pending) {
      if (each.awaited <= matched) {
        each.rounds--;
        each.awaited = seenByWalks;
      }
    }
    while (!pending.isEmpty() && pending.getFirst().rounds <= 0) {
      settled = pending.removeFirst().position;
    }
    if (matched > (pending.isEmpty() ? settled : pending.getLast().position)) {
      if (pending.size() < MOST_PENDING) {
        pending.add(new Pending());
      }
      Pending last = pending.getLast();
      last.position = matched;
      last.rounds = longestWalk;
      last.awaited = seenByWalks;
    }
  }
}
