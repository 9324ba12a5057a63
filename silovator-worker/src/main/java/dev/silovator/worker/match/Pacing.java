package dev.silovator.worker.match;

import java.time.Duration;

/**
 * Lets changes gather while rounds follow each other closely. Much of a round's cost is the same
 * for one change as for fifty, so small rounds without pause would take a core for little. A lone
 * change, or a backlog, does not wait.
 */
final class Pacing {
  private static final int REST_PER_WORK = 4;
  private static final int BACKLOG_ROWS = 200;

  /** Rounds on an idle machine are shorter than this, and a rest would only add lag. */
  private static final long FREE_NANOS = 15_000_000;

  /** The weight of the past in the mean, which keeps one slow round from delaying the next. */
  private static final int MEMORY = 7;

  private final long longestRestNanos;
  private long meanNanos;
  private long restsUntil;

  Pacing(Duration maxStaleness, long nowNanos) {
    this.longestRestNanos = Math.min(200_000_000, maxStaleness.toNanos() / 25);
    this.restsUntil = nowNanos;
  }

  void matched(int rows, long beganNanos, long endedNanos) {
    if (rows > 0 && rows < BACKLOG_ROWS) {
      long took = Math.min(endedNanos - beganNanos, longestRestNanos);
      meanNanos = (MEMORY * meanNanos + took) / (MEMORY + 1);
      long work = Math.min(meanNanos, took) - FREE_NANOS;
      restsUntil = endedNanos + Math.min(longestRestNanos, REST_PER_WORK * work);
    }
  }

  /** Returns how long until the next round may begin. */
  Duration rest(long nowNanos) {
    return Duration.ofNanos(Math.max(0, restsUntil - nowNanos));
  }
}
