package dev.silovator.read;

import com.mongodb.MongoException;
import dev.silovator.broker.Notice;
import dev.silovator.loop.Loop;
import dev.silovator.store.Checkpoint;
import dev.silovator.store.Checkpoints;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;

/** Keeps the {@link View}, from the checkpoint in MongoDB and from the matcher's notices. */
public final class Freshness extends Loop {
  private static final Logger log = LoggerFactory.getLogger(Freshness.class);
  private static final Duration POLL = Duration.ofMillis(200);
  private static final long SILENCE_NANOS = 2_000_000_000;

  private final Checkpoints checkpoints;
  private final Object changed = new Object();
  private volatile View view = View.unknown();
  private volatile long distrustedEpoch;
  private volatile long heardNanos = System.nanoTime() - SILENCE_NANOS;
  private Notice.@Nullable Progress lastNotice;

  public Freshness(Checkpoints checkpoints) {
    super("Reading the checkpoint from MongoDB");
    this.checkpoints = checkpoints;
  }

  /** Reads the checkpoint before the first request, so that the first fallback is stored. */
  @Override
  public synchronized void start() {
    try {
      poll();
    } catch (RuntimeException e) {
      log.debug("Starting without a checkpoint", e);
    }
    super.start();
  }

  View view() {
    return view;
  }

  /** Forgets all that depends on the epoch, and ends it: MySQL has gone back. */
  public void distrust() {
    synchronized (changed) {
      Checkpoint known = checkpoints.latest();
      distrustedEpoch = known == null ? 0 : known.epoch();
      view = View.unknown();
      lastNotice = null;
    }
    wake();
  }

  /** Keeps readers from waiting for MongoDB until it has answered a poll. */
  void storeFailed() {
    synchronized (changed) {
      view = view.withStoreDown();
    }
  }

  void hear(Notice.Progress notice) {
    synchronized (changed) {
      Checkpoint checkpoint = view.checkpoint();
      Notice.Progress last = lastNotice;
      if (checkpoint == null
          || notice.epoch() != checkpoint.epoch()
          || (last != null && notice.term() < last.term())) {
        return;
      }
      // The tags first: a reader who sees the new view must find them.
      notice.tags().forEach(tag -> view.recent().reached(tag, notice.position()));
      publish(
          view.heard(
              notice,
              last == null
                  || notice.term() != last.term()
                  || notice.sequence() != last.sequence() + 1));
      lastNotice = notice;
      heardNanos = System.nanoTime();
    }
  }

  /**
   * Waits a while for a matcher that is being heard to settle a position. Returns whether it has.
   */
  boolean awaitSettled(long position, long nanos) {
    long deadline = System.nanoTime() + nanos;
    synchronized (changed) {
      while (view.settled() < position) {
        long now = System.nanoTime();
        if (now - deadline >= 0 || now - heardNanos > SILENCE_NANOS) {
          return false;
        }
        try {
          TimeUnit.NANOSECONDS.timedWait(changed, deadline - now);
        } catch (InterruptedException e) {
          Thread.currentThread().interrupt();
          return false;
        }
      }
      return true;
    }
  }

  @Override
  protected void turn() throws InterruptedException {
    try {
      poll();
    } catch (MongoException e) {
      storeFailed();
      throw e;
    } catch (DataAccessException e) {
      // MongoDB has answered, and holds what can be served while MySQL does not.
      synchronized (changed) {
        view = view.withStoreUnverified();
      }
      throw e;
    }
    working();
    pause(POLL);
  }

  private void poll() {
    Checkpoint read = checkpoints.current();
    if (read.epoch() == distrustedEpoch) {
      read = checkpoints.renew(read.epoch(), "MySQL has gone back to an earlier position");
    }
    View before = view;
    Checkpoint known = before.checkpoint();
    boolean sameShapes =
        known != null
            && known.epoch() == read.epoch()
            && known.shapesRevision() == read.shapesRevision();
    Map<Long, Long> starts =
        sameShapes ? before.shapeStarts() : checkpoints.shapeStarts(read.epoch());
    synchronized (changed) {
      if (read.epoch() == distrustedEpoch) {
        return;
      }
      if (known == null || known.epoch() != read.epoch()) {
        view = View.unknown();
        lastNotice = null;
      }
      publish(view.read(read, starts));
    }
  }

  /** An equal view is kept, because entries remember the one in which they were found current. */
  private void publish(View next) {
    if (!next.equals(view)) {
      view = next;
      changed.notifyAll();
    }
  }
}
