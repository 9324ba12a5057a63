package dev.silovator.loop;

import java.time.Duration;

/** Times how long a counter has stayed the same while there was work to do. */
public final class StallTimer {
  /** How long a stage may make no progress before it counts as stalled. */
  public static final Duration TIMEOUT = Duration.ofSeconds(15);

  private long lastCount = -1;
  private long changedNanos;

  /** Records the current {@code count}, and returns whether it has been so for the timeout. */
  public synchronized boolean recordAndCheckStalled(long count, boolean hasWork) {
    if (count != lastCount || !hasWork) {
      lastCount = hasWork ? count : -1;
      changedNanos = System.nanoTime();
    }
    return System.nanoTime() - changedNanos > TIMEOUT.toNanos();
  }
}
