package dev.silovator.bench;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;

/** A fixed schedule. Work that is late does not push back what follows it. */
public final class Pace {
  /** How many writes a second go on beside a measurement. */
  public static final int WRITES = 50;

  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private final long period;
  private long next = System.nanoTime();

  public Pace(int perSecond) {
    period = TimeUnit.SECONDS.toNanos(1) / perSecond;
  }

  public void awaitTurn() throws InterruptedException {
    next += period;
    TimeUnit.NANOSECONDS.sleep(next - System.nanoTime());
  }

  /** Asks every 10 ms until the answer is yes, and fails the run if that takes two minutes. */
  public static void await(String what, Callable<Boolean> done) throws Exception {
    await(what, 10, done);
  }

  /** The same at longer intervals, for a question that costs the measured side more. */
  public static void await(String what, int millis, Callable<Boolean> done) throws Exception {
    long began = System.nanoTime();
    while (!done.call()) {
      Run.check(System.nanoTime() - began < PATIENCE.toNanos(), "Gave up waiting for %s.", what);
      Thread.sleep(millis);
    }
  }
}
