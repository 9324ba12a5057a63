package dev.silovator.read;

import dev.silovator.mysql.Writes;
import org.jspecify.annotations.Nullable;

/** What one thread must see: its own commits, and what its request has read. Only it uses this. */
final class Caller {
  final Writes writes;
  @Nullable Request request;

  private final Positions positions;
  private long commitsInFloor;
  private long floor;

  /** When a position from elsewhere came, until MySQL has been asked since. */
  private @Nullable Long claimedNanos;

  Caller(Writes writes, Positions positions) {
    this.writes = writes;
    this.positions = positions;
  }

  /**
   * Returns the position that the caller's reads must include. A commit's position is looked up
   * only now, so that writes that nobody reads after cost nothing.
   */
  long floor() {
    if (claimedNanos != null) {
      // Even a low position may be new: it is if MySQL has gone back, which only a sample shows.
      floor = Math.min(floor, positions.after(claimedNanos));
      claimedNanos = null;
    }
    // After the claim, whose sample may be older than this commit.
    if (hasUnplacedCommit()) {
      floor = Math.max(floor, positions.after(writes.committedNanos()));
      commitsInFloor = writes.commits();
    }
    floor = positions.clamp(floor);
    return floor;
  }

  /** Returns the floor as far as it is known without asking MySQL. */
  long knownFloor() {
    return hasUnplacedCommit() || claimedNanos != null ? Long.MAX_VALUE : floor;
  }

  void raiseFloor(long position) {
    if (position > floor && request != null) {
      request.forgetAll();
    }
    floor = Math.max(floor, position);
    claimedNanos = System.nanoTime();
  }

  /**
   * Returns what undoes a request's effect on the floor, since the thread's next one is another's.
   */
  Runnable saveFloor() {
    long saved = floor;
    Long savedClaim = claimedNanos;
    return hasUnplacedCommit()
        ? () -> {}
        : () -> {
          floor = saved;
          claimedNanos = savedClaim;
          commitsInFloor = writes.commits();
        };
  }

  private boolean hasUnplacedCommit() {
    return writes.commits() != commitsInFloor;
  }
}
