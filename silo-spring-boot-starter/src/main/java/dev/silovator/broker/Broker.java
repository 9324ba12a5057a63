package dev.silovator.broker;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Address;
import com.rabbitmq.client.BuiltinExchangeType;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.ShutdownSignalException;
import com.rabbitmq.client.impl.StrictExceptionHandler;
import dev.silovator.events.AmqpNames;
import dev.silovator.loop.Loop;
import dev.silovator.settings.SiloProperties;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Opens the library's own connections to RabbitMQ, and declares what they need there. */
public final class Broker {
  private static final Logger log = LoggerFactory.getLogger(Broker.class);

  private static final Pattern UNSUPPORTED_STREAM =
      Pattern.compile("(?i)queue[- _]type|x-stream-offset|NOT_IMPLEMENTED");

  private final ConnectionFactory factory;
  private final List<Address> addresses;
  private final AmqpNames names;
  private final SiloProperties.Rabbitmq settings;
  private final AtomicBoolean warned = new AtomicBoolean();

  /** Prepares a new connection, and throws if its node is not usable. */
  @FunctionalInterface
  public interface LinkSetup {
    void apply(Link link) throws IOException;
  }

  /** Copies the factory, so that the application's own stays as it is. */
  public Broker(ConnectionFactory server, List<Address> addresses, SiloProperties settings) {
    this.factory = server.clone();
    this.addresses = addresses;
    this.names = new AmqpNames(settings.name());
    this.settings = settings.rabbitmq();
    // Whoever uses a link starts over from the checkpoint, which the client's recovery would not.
    factory.setAutomaticRecoveryEnabled(false);
    factory.setConnectionTimeout(2000);
    // Each step gets half, and the broker takes three seconds to refuse a login.
    factory.setHandshakeTimeout(10_000);
    factory.setChannelRpcTimeout(8000);
    factory.setRequestedHeartbeat(3);
    factory.setThreadFactory(task -> Loop.thread("amqp", task));
    factory.setExceptionHandler(
        new StrictExceptionHandler() {
          @Override
          public void handleUnexpectedConnectionDriverException(
              Connection connection, Throwable failure) {
            // The link's user reports the outage, once.
            log.debug("A connection to RabbitMQ failed", failure);
          }
        });
  }

  public AmqpNames names() {
    return names;
  }

  /**
   * Opens a connection with both exchanges declared. One that consumes must not publish: the broker
   * stops reading from publishers during a memory alarm.
   */
  public Link connect(String purpose) throws IOException {
    return connect(purpose, addresses);
  }

  /**
   * Opens a connection to each node in turn, until {@code setup} succeeds on one. A stream can be
   * consumed only on a node that has one of its replicas.
   */
  public Link connectAndSetUp(String purpose, LinkSetup setup) throws IOException {
    IOException failure = new IOException("RabbitMQ has no address");
    for (Address address : addresses) {
      Link link = null;
      try {
        link = connect(purpose, List.of(address));
        setup.apply(link);
        Link ready = link;
        link = null;
        return ready;
      } catch (IOException e) {
        failure = e;
      } catch (ShutdownSignalException e) {
        failure = new IOException("RabbitMQ closed the connection to " + address, e);
      } finally {
        if (link != null) {
          link.close();
        }
      }
    }
    throw failure;
  }

  private Link connect(String purpose, List<Address> candidates) throws IOException {
    Connection connection;
    try {
      connection = factory.newConnection(candidates, names.prefix() + " " + purpose);
    } catch (TimeoutException e) {
      throw new IOException("RabbitMQ did not answer", e);
    }
    try {
      Link link = new Link(connection);
      link.channel().exchangeDeclare(names.events(), BuiltinExchangeType.TOPIC, true);
      link.channel().exchangeDeclare(names.notices(), BuiltinExchangeType.FANOUT, true);
      return link;
    } catch (IOException | RuntimeException e) {
      connection.abort(Link.CLOSE_MILLIS);
      throw e;
    }
  }

  /** Returns what is missing, and the fix, if the broker cannot provide the stream. */
  public Optional<String> findMissingCapability() throws IOException {
    try (Link _ =
        connectAndSetUp(
            "capabilities",
            link -> {
              declareLog(link);
              link.consume(names.log(), 1, Map.of("x-stream-offset", "next"), (_, _) -> {});
            })) {
      return Optional.empty();
    } catch (IOException e) {
      String reply = getReplyText(e);
      if (!UNSUPPORTED_STREAM.matcher(reply).find()) {
        throw e;
      }
      return Optional.of(
          "RabbitMQ cannot provide the stream %s: %s. Use a RabbitMQ 4 that has streams, which Amazon MQ lacks, and delete any other queue of that name."
              .formatted(names.log(), reply));
    }
  }

  /** Makes sure that the stream exists and receives every event. */
  public void declareLog(Link link) throws IOException {
    long size = settings.maxSize().toBytes();
    Map<String, Object> arguments =
        Map.of(
            "x-queue-type",
            "stream",
            "x-max-age",
            settings.retention().toSeconds() + "s",
            "x-max-length-bytes",
            size,
            // Retention drops whole segments, so they have to be small beside the limit.
            "x-stream-max-segment-size-bytes",
            Math.min(size / 8, 50_000_000));
    Channel declaring = link.channel().getConnection().createChannel();
    try {
      declaring.queueDeclare(names.log(), true, false, false, arguments);
    } catch (IOException e) {
      if (!getReplyText(e).contains("inequivalent arg")) {
        throw e;
      }
      if (!warned.getAndSet(true)) {
        log.warn(
            "The stream {} keeps the retention that it was created with. Delete it to apply silo.rabbitmq.*; only the history for replay is lost.",
            names.log());
      }
    } finally {
      declaring.abort();
    }
    link.channel().exchangeDeclare(names.events(), BuiltinExchangeType.TOPIC, true);
    link.channel().queueBind(names.log(), names.events(), "#");
  }

  /** Returns the reason for which the broker closed the channel or connection, or empty text. */
  private static String getReplyText(IOException failure) {
    if (!(failure.getCause() instanceof ShutdownSignalException signal)) {
      return "";
    }
    return switch (signal.getReason()) {
      case AMQP.Channel.Close close -> close.getReplyText();
      case AMQP.Connection.Close close -> close.getReplyText();
      case null, default -> "";
    };
  }
}
