package dev.silovator.worker.console;

import dev.silovator.broker.Broker;
import dev.silovator.broker.Link;
import dev.silovator.events.Event;
import dev.silovator.events.EventCodec;
import dev.silovator.events.Kind;
import dev.silovator.events.MalformedEventException;
import dev.silovator.loop.Outage;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.springframework.context.ApplicationListener;
import org.springframework.context.event.ContextClosedEvent;

/**
 * Sends events as they are published, one JSON object to a line. Empty lines show that it lives.
 */
public final class EventStream implements ApplicationListener<ContextClosedEvent> {
  private static final int MOST_WATCHERS = 16;
  private static final int WAITING_MESSAGES = 64;

  private final Broker broker;
  private final Semaphore places = new Semaphore(MOST_WATCHERS);
  private volatile boolean closing;

  public EventStream(Broker broker) {
    this.broker = broker;
  }

  /** Comes before the web server's graceful shutdown, which would wait for these requests. */
  @Override
  public void onApplicationEvent(ContextClosedEvent event) {
    closing |= event.getApplicationContext().getBeansOfType(EventStream.class).containsValue(this);
  }

  void send(HttpServletResponse response, Duration longest) throws InterruptedException {
    if (!places.tryAcquire()) {
      throw new Refusal(429, MOST_WATCHERS + " clients are watching events already; close one.");
    }
    BlockingQueue<byte[]> messages = new ArrayBlockingQueue<>(WAITING_MESSAGES);
    AtomicBoolean over = new AtomicBoolean();
    long end = System.nanoTime() + longest.toNanos();
    try (Link link = broker.connect("tail")) {
      link.subscribe(broker.names().events(), message -> hand(message, messages, over));
      response.setContentType("application/x-ndjson");
      response.setHeader("X-Accel-Buffering", "no");
      OutputStream out = response.getOutputStream();
      while (!closing && System.nanoTime() - end < 0) {
        out.write('\n');
        if (messages.isEmpty()) {
          out.flush();
        }
        link.check();
        byte[] message = messages.poll(1, TimeUnit.SECONDS);
        if (message != null) {
          out.write(line(message));
        }
      }
    } catch (IOException e) {
      // Once the stream has begun, its end is all that there is to tell.
      if (!response.isCommitted()) {
        throw new Refusal(503, "RabbitMQ does not answer: " + Outage.describe(e));
      }
    } finally {
      over.set(true);
      places.release();
    }
  }

  /** Waits for a slow watcher, so that the backlog is the broker's, which bounds it. */
  private static void hand(byte[] message, BlockingQueue<byte[]> messages, AtomicBoolean over) {
    try {
      boolean taken = false;
      while (!taken && !over.get()) {
        taken = messages.offer(message, 1, TimeUnit.SECONDS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static byte[] line(byte[] message) {
    try {
      Event event = EventCodec.decode(message);
      return event.kind() == Kind.HEARTBEAT ? new byte[0] : EventCodec.encode(event);
    } catch (MalformedEventException e) {
      // The matcher sets it aside and reports it.
      return new byte[0];
    }
  }
}
