package dev.silovator.broker;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.DeliverCallback;
import dev.silovator.loop.Loop;
import java.io.IOException;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A connection to RabbitMQ with one channel. Once anything fails it is closed, not mended. */
public final class Link implements AutoCloseable {
  /** How the description of an alarm begins, by which {@code status} finds it among problems. */
  public static final String ALARM = "RabbitMQ accepts no messages because of a resource alarm";

  static final int CLOSE_MILLIS = 500;

  private final Connection connection;
  private final Channel channel;
  private volatile @Nullable String blockedReason;
  private volatile @Nullable String failure;

  Link(Connection connection) throws IOException {
    this.connection = connection;
    this.channel = connection.createChannel();
    connection.addBlockedListener(reason -> blockedReason = reason, () -> blockedReason = null);
    channel.addReturnListener(
        returned -> failure = "RabbitMQ has no queue for " + returned.getRoutingKey());
    channel.addConfirmListener(
        (tag, multiple) -> {}, (tag, multiple) -> failure = "RabbitMQ refused a message");
  }

  public Channel channel() {
    return channel;
  }

  /** Returns whether the broker has stopped reading from this connection, as in a memory alarm. */
  public boolean blocked() {
    return blockedReason != null;
  }

  /**
   * Returns the alarm for which the broker has blocked this connection, with its remedy, or null.
   * The broker tells only connections that publish.
   */
  public @Nullable String describeAlarm() {
    String reason = blockedReason;
    return reason == null
        ? null
        : ALARM
            + " (%s). Free memory or disk space on the node that `rabbitmq-diagnostics alarms` names, or raise its limit."
                .formatted(reason);
  }

  /**
   * Consumes a queue with acknowledgements, and returns the consumer's tag. If the queue is
   * deleted, {@link #check()} says so.
   */
  public String consume(
      String queue, int prefetch, Map<String, Object> arguments, DeliverCallback receiver)
      throws IOException {
    channel.basicQos(prefetch);
    return channel.basicConsume(
        queue, false, arguments, receiver, tag -> failure = "the queue " + queue + " is gone");
  }

  /**
   * Consumes, in order, what an exchange receives from now on. A slow receiver loses the oldest.
   */
  public void subscribe(String exchange, Consumer<byte[]> receiver) throws IOException {
    String queue =
        channel
            .queueDeclare("", false, true, true, Map.of("x-max-length-bytes", 64_000_000))
            .getQueue();
    channel.queueBind(queue, exchange, "#");
    int prefetch = 256;
    consume(
        queue,
        prefetch,
        Map.of(),
        (consumer, delivery) -> {
          receiver.accept(delivery.getBody());
          long tag = delivery.getEnvelope().getDeliveryTag();
          if (tag % (prefetch / 4) == 0) {
            channel.basicAck(tag, true);
          }
        });
  }

  /** Throws if the connection, a consumer or a published message has failed. */
  public void check() throws IOException {
    if (!channel.isOpen()) {
      throw new IOException("the connection to RabbitMQ is closed", channel.getCloseReason());
    }
    String problem = failure;
    if (problem != null) {
      throw new IOException(problem);
    }
  }

  @Override
  public void close() {
    // In the background, because a thread stuck in a publish holds the lock that closing needs.
    Thread closing = Loop.thread("amqp-close", () -> connection.abort(CLOSE_MILLIS));
    closing.start();
    try {
      closing.join(2L * CLOSE_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
