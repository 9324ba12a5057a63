package dev.silovator.health;

import dev.silovator.events.AmqpNames;
import dev.silovator.loop.Loop;
import dev.silovator.loop.StallTimer;
import dev.silovator.mysql.Gtids;
import dev.silovator.mysql.NamedLock;
import dev.silovator.mysql.Pools;
import dev.silovator.publish.Publisher;
import dev.silovator.store.Checkpoint;
import dev.silovator.store.Checkpoints;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Reports when MySQL has commits and the matcher's checkpoint does not advance. */
public final class CheckpointMonitor extends Loop {
  private static final Duration CHECK_INTERVAL = Duration.ofSeconds(1);

  private final Pools pools;
  private final Checkpoints checkpoints;
  private final AmqpNames names;
  private final StallTimer timer = new StallTimer();
  private volatile @Nullable String stall;

  public CheckpointMonitor(Pools pools, Checkpoints checkpoints, AmqpNames names) {
    super("Following MySQL's commits");
    this.pools = pools;
    this.checkpoints = checkpoints;
    this.names = names;
  }

  /** Returns the name of the MySQL lock that the active matcher holds. */
  public static String getMatcherLockName(AmqpNames names) {
    return names.prefix() + ".matcher";
  }

  /** Returns the cause and remedy of the stall that the last check found, or null. */
  public @Nullable String getStall() {
    return stall;
  }

  /** Returns a problem if no process holds the publisher's lock, or else null. */
  public @Nullable String findMissingPublisher() {
    return NamedLock.isTaken(pools, Publisher.lockName(names))
        ? null
        : "There is no publisher. Start an instance of the app with silo.publish on.";
  }

  /** Returns a problem if no process holds the matcher's lock, or else null. */
  public @Nullable String findMissingMatcher() {
    return NamedLock.isTaken(pools, getMatcherLockName(names))
        ? null
        : "No worker holds the matcher's lock. Start a worker, or read the log of the one that runs.";
  }

  @Override
  protected void turn() throws InterruptedException {
    Checkpoint checkpoint = checkpoints.latest();
    long executed = Gtids.executed(pools.jdbc()).position();
    String finding =
        checkpoint != null
                && timer.recordAndCheckStalled(
                    checkpoint.matched(), checkpoint.settled() < executed)
            ? describeStall(checkpoint, executed)
            : null;
    stall = finding;
    if (finding == null) {
      working();
    } else {
      reportStall(finding);
    }
    pause(CHECK_INTERVAL);
  }

  private String describeStall(Checkpoint checkpoint, long executed) {
    String cause = findMissingPublisher();
    if (cause == null) {
      cause = findMissingMatcher();
    }
    return "Matching has stood at position %d of %d for over %d s, so readers build from MySQL. %s"
        .formatted(
            checkpoint.matched(),
            executed,
            StallTimer.TIMEOUT.toSeconds(),
            cause != null
                ? cause
                : "Unless one very large transaction is in progress, run `doctor`.");
  }
}
