package dev.silovator.worker.log;

import static java.util.Objects.requireNonNull;

import com.rabbitmq.client.Delivery;
import dev.silovator.broker.Broker;
import dev.silovator.broker.Link;
import dev.silovator.events.Event;
import dev.silovator.events.EventCodec;
import dev.silovator.loop.Outage;
import dev.silovator.mysql.Gtids;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** Reads the stream from some point on, holding a bounded number of bytes ahead. */
public final class LogReader implements AutoCloseable {
  private static final int PREFETCH = 128;
  private static final int BUFFER_BYTES = 8_000_000;

  private final Link link;
  private final Runnable onArrival;
  private final Queue<Delivery> arrived = new ConcurrentLinkedQueue<>();
  private final Semaphore room = new Semaphore(BUFFER_BYTES);
  private final String stream;
  private String consumer = "";
  private volatile boolean delivered;
  private volatile boolean closed;

  /**
   * One message of the stream.
   *
   * @param offset its place there
   * @param event what it says, or null if it is malformed
   * @param problem why it is malformed, or empty
   */
  public record Logged(long offset, @Nullable Event event, String problem) {}

  /** Starts at an offset, at the first message kept if that is 0, or at a time. */
  public LogReader(Broker broker, String purpose, Object from, Runnable onArrival)
      throws IOException {
    this.onArrival = onArrival;
    this.stream = broker.names().log();
    Object start = from instanceof Instant time ? Date.from(time) : from;
    this.link =
        broker.connectAndSetUp(
            purpose,
            candidate -> {
              broker.declareLog(candidate);
              consumer = consume(candidate, start);
            });
  }

  public Link link() {
    return link;
  }

  /** Returns what has arrived, up to about that many rows, without waiting. */
  public List<Logged> drain(int mostRows) throws IOException {
    link.check();
    List<Logged> messages = new ArrayList<>();
    int rows = 0;
    while (rows < mostRows) {
      Delivery delivery = arrived.poll();
      if (delivery == null) {
        break;
      }
      room.release(weight(delivery));
      Logged logged = decode(delivery);
      messages.add(logged);
      rows += logged.event() == null ? 1 : Math.max(1, logged.event().rows().size());
    }
    return messages;
  }

  /**
   * Goes on from the end of the stream if nothing has come yet. A stream that was deleted counts
   * from 0 again, and says nothing until it has reached the offset that was asked for.
   */
  public void skipToEndIfSilent() throws IOException {
    if (!delivered) {
      link.channel().basicCancel(consumer);
      consumer = consume(link, "next");
    }
  }

  public boolean hasMore() {
    return !arrived.isEmpty();
  }

  @Override
  public void close() {
    closed = true;
    room.release(BUFFER_BYTES);
    link.close();
  }

  private String consume(Link source, Object from) throws IOException {
    return source.consume(
        stream,
        PREFETCH,
        Map.of("x-stream-offset", from),
        (tag, delivery) -> receive(source, delivery));
  }

  private void receive(Link source, Delivery delivery) throws IOException {
    if (closed) {
      return;
    }
    delivered = true;
    room.acquireUninterruptibly(weight(delivery));
    arrived.add(delivery);
    onArrival.run();
    // On a stream an acknowledgement only asks for more; the checkpoint says what is done.
    long tag = delivery.getEnvelope().getDeliveryTag();
    if (tag % (PREFETCH / 4) == 0 && !closed) {
      source.channel().basicAck(tag, true);
    }
  }

  private static int weight(Delivery delivery) {
    return Math.min(BUFFER_BYTES, delivery.getBody().length + 512);
  }

  private static Logged decode(Delivery delivery) {
    long offset =
        ((Number) requireNonNull(delivery.getProperties().getHeaders().get("x-stream-offset")))
            .longValue();
    try {
      Event event = EventCodec.decode(delivery.getBody());
      long counted = Gtids.parse(event.gtids()).position();
      return counted == event.position()
          ? new Logged(offset, event, "")
          : new Logged(
              offset,
              null,
              "its position is " + event.position() + " but its GTID set holds " + counted);
    } catch (RuntimeException e) {
      return new Logged(offset, null, Outage.describe(e));
    }
  }
}
