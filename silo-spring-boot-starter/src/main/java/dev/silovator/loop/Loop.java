package dev.silovator.loop;

import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.context.SmartLifecycle;
import org.springframework.util.ClassUtils;

/** A thread that calls {@link #turn()} for as long as the application runs, whatever it throws. */
public abstract class Loop implements SmartLifecycle, ProblemSource {
  private static final Duration RETRY = Duration.ofMillis(500);
  private static final Duration DRAIN = Duration.ofSeconds(5);

  private final Outage outage;
  private final Semaphore wakeUps = new Semaphore(0);
  private volatile @Nullable Thread thread;

  /** The subject starts log lines and names the loop in health, as in "The matcher". */
  protected Loop(String subject) {
    this.outage = new Outage(subject);
  }

  /** Returns a daemon thread that inherits nothing, such as an identity, from its creator. */
  public static Thread thread(String name, Runnable task) {
    Thread thread = new Thread(null, task, "silo-" + name, 0, false);
    thread.setDaemon(true);
    thread.setContextClassLoader(ClassUtils.getDefaultClassLoader());
    return thread;
  }

  @Override
  public Map<String, String> getProblems() {
    return outage.getProblems();
  }

  /**
   * Does some work. It waits with {@link #pause}, and calls {@link #working} once it knows it does.
   */
  protected abstract void turn() throws Exception;

  /** Releases what the loop holds between turns. Runs on the loop's thread when it stops. */
  protected void finish() {}

  /** Returns whether the process should run for this loop's sake, with nothing else to do. */
  protected boolean keepsProcessAlive() {
    return false;
  }

  protected final void working() {
    outage.ended();
  }

  /** Reports that the loop makes no progress, with the cause and remedy, until {@link #working}. */
  protected final void reportStall(String description) {
    outage.began(description);
  }

  /** Waits for that long, or until woken or stopped. Returns whether the loop still runs. */
  protected final boolean pause(Duration duration) throws InterruptedException {
    if (isRunning() && wakeUps.tryAcquire(duration.toNanos(), TimeUnit.NANOSECONDS)) {
      wakeUps.drainPermits();
    }
    return isRunning();
  }

  /** Ends the current or the next {@link #pause}. */
  public final void wake() {
    wakeUps.release();
  }

  @Override
  public synchronized void start() {
    if (thread == null) {
      Thread started = thread(getClass().getSimpleName().toLowerCase(Locale.ROOT), this::run);
      started.setDaemon(!keepsProcessAlive());
      thread = started;
      started.start();
    }
  }

  @Override
  public synchronized void stop() {
    Thread stopping = thread;
    thread = null;
    if (stopping != null) {
      wake();
      try {
        stopping.join(DRAIN.toMillis());
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
      stopping.interrupt();
    }
  }

  @Override
  public final boolean isRunning() {
    return thread != null;
  }

  /** Starts before the web server takes requests, and stops after it has finished them. */
  @Override
  public int getPhase() {
    return 0;
  }

  private void run() {
    try {
      while (Thread.currentThread().equals(thread)) {
        try {
          turn();
        } catch (InterruptedException e) {
          throw e;
        } catch (Throwable e) {
          if (isRunning()) {
            outage.began(e);
            pause(RETRY);
          }
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      finish();
    }
  }
}
