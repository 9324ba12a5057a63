package dev.silovator.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Lets a test hold a presenter in the middle of its build, or make it throw. */
public final class Gates {
  private final Map<Object, Runnable> once = new ConcurrentHashMap<>();
  private final Map<Object, Runnable> always = new ConcurrentHashMap<>();
  private final Map<Object, AtomicInteger> passes = new ConcurrentHashMap<>();

  /** Holds the next build that passes one point. */
  public static final class Gate implements AutoCloseable {
    private final CountDownLatch reached = new CountDownLatch(1);
    private final CountDownLatch opened = new CountDownLatch(1);

    public void awaitReached() {
      waitFor(reached);
    }

    public void open() {
      opened.countDown();
    }

    @Override
    public void close() {
      open();
    }

    /** Stops the calling thread here until the gate is opened. */
    public void stop() {
      reached.countDown();
      waitFor(opened);
    }

    private static void waitFor(CountDownLatch latch) {
      try {
        assertThat(latch.await(30, TimeUnit.SECONDS)).as("the other side came").isTrue();
      } catch (InterruptedException e) {
        throw new IllegalStateException(e);
      }
    }
  }

  /** Called by presenters. */
  public void pass(Object point) {
    passes.computeIfAbsent(point, same -> new AtomicInteger()).incrementAndGet();
    Runnable next = once.remove(point);
    (next != null ? next : always.getOrDefault(point, () -> {})).run();
  }

  public Gate holdNext(Object point) {
    Gate gate = new Gate();
    once.put(point, gate::stop);
    return gate;
  }

  /** Runs an action in each build that passes the point, until {@link #clear()}. */
  public void onEach(Object point, Runnable action) {
    always.put(point, action);
  }

  public int passes(Object point) {
    return passes.getOrDefault(point, new AtomicInteger()).get();
  }

  public void clear() {
    once.clear();
    always.clear();
  }
}
