package dev.silovator.worker.listener;

import dev.silovator.events.Event;
import dev.silovator.loop.Loop;
import dev.silovator.loop.Outage;
import dev.silovator.mysql.NamedLock;
import dev.silovator.store.Checkpoints;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Delivers one listener's queued events in order, while this process holds that listener's lock.
 */
final class ListenerConsumer extends Loop {
  private static final Logger log = LoggerFactory.getLogger(ListenerConsumer.class);
  private static final int MAX_ATTEMPTS = 5;
  private static final int FETCH_SIZE = 20;
  private static final Duration FIRST_BACKOFF = Duration.ofMillis(250);
  private static final Duration POLL_INTERVAL = Duration.ofMillis(200);

  private final ListenerMethod listener;
  private final ListenerQueue queue;
  private final ListenerInvoker invoker;
  private final Checkpoints checkpoints;
  private final Callable<NamedLock> lockFactory;

  ListenerConsumer(
      ListenerMethod listener,
      ListenerQueue queue,
      ListenerInvoker invoker,
      Checkpoints checkpoints,
      Callable<NamedLock> lockFactory) {
    super("The listener " + listener.getName().replace('.', '#'));
    this.listener = listener;
    this.queue = queue;
    this.invoker = invoker;
    this.checkpoints = checkpoints;
    this.lockFactory = lockFactory;
  }

  @Override
  protected void turn() throws Exception {
    // First, so that a worker that cannot reach MongoDB leaves the lock to one that can.
    queue.createIndex();
    try (NamedLock lock = lockFactory.call()) {
      while (!lock.tryAcquire()) {
        working();
        if (!pause(POLL_INTERVAL)) {
          return;
        }
      }
      while (isRunning()) {
        lock.check();
        List<QueuedEvent> pending = queue.findPending(listener.getName(), FETCH_SIZE);
        for (QueuedEvent queued : pending) {
          if (!deliverEvent(queued, lock)) {
            return;
          }
          queue.delete(queued);
        }
        working();
        if (pending.isEmpty()) {
          pause(POLL_INTERVAL);
        }
      }
    }
  }

  /** Returns false if the consumer was stopped before each row was handled or dead-lettered. */
  private boolean deliverEvent(QueuedEvent queued, NamedLock lock) throws InterruptedException {
    Event event = queued.decodeEvent();
    int rowIndex = 0;
    int attempt = 1;
    while (rowIndex < event.rows().size() && isRunning()) {
      lock.check();
      try {
        invoker.invoke(listener, event, event.rows().get(rowIndex));
      } catch (RuntimeException | Error e) {
        // Throws if MySQL or MongoDB is down, so that an outage uses up no attempt.
        checkpoints.current();
        if (attempt < MAX_ATTEMPTS) {
          reportStall(Outage.describe(e) + ". Its later changes wait for the next attempt.");
          backOff(FIRST_BACKOFF.multipliedBy(1L << (attempt++ - 1)));
          continue;
        }
        queue.saveAll(List.of(queued.createDeadLetter(event, rowIndex, Outage.describe(e))));
        log.error(
            "The listener {} failed {} times on a change of {}, which is now a dead letter. Fix the cause, then run `retry`.",
            listener.getName(),
            MAX_ATTEMPTS,
            event.table(),
            e);
      }
      rowIndex++;
      attempt = 1;
    }
    return rowIndex == event.rows().size();
  }

  /** Each newly queued event ends a pause, but must not shorten the backoff. */
  private void backOff(Duration delay) throws InterruptedException {
    long deadline = System.nanoTime() + delay.toNanos();
    while (isRunning() && deadline - System.nanoTime() > 0) {
      pause(Duration.ofNanos(deadline - System.nanoTime()));
    }
  }
}
