package dev.silovator.broker;

import dev.silovator.loop.Loop;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Sends notices from a thread of its own, so that nobody waits for the broker. Some may be lost.
 */
public final class Announcer extends Loop {
  private final Broker broker;
  private final BlockingQueue<Notice> outbox = new LinkedBlockingQueue<>(256);
  private boolean needed;

  /** A lost round shows as a gap, but a lost eviction would not. */
  private final AtomicBoolean lostEvictions = new AtomicBoolean();

  public Announcer(Broker broker) {
    super("Sending notices to RabbitMQ");
    this.broker = broker;
  }

  public void send(Notice notice) {
    while (!outbox.offer(notice)) {
      if (outbox.poll() instanceof Notice.Evict) {
        lostEvictions.set(true);
      }
    }
    wake();
  }

  @Override
  protected void turn() throws IOException, InterruptedException {
    needed |= !outbox.isEmpty();
    if (!needed) {
      pause(Duration.ofSeconds(1));
      return;
    }
    boolean evicted = false;
    try (Link link = broker.connect("notices out")) {
      boolean running;
      do {
        // Read first, so that what was sent before a stop still goes out.
        running = isRunning();
        link.check();
        Optional.ofNullable(link.describeAlarm()).ifPresentOrElse(this::reportStall, this::working);
        Notice notice = lostEvictions.getAndSet(false) ? new Notice.EvictAll() : outbox.poll();
        for (; notice != null; notice = outbox.poll()) {
          evicted |= !(notice instanceof Notice.Progress);
          link.channel().basicPublish(broker.names().notices(), "", null, notice.encode());
        }
        pause(Duration.ofSeconds(1));
      } while (running);
    } finally {
      if (evicted) {
        lostEvictions.set(true);
      }
    }
  }
}
