package dev.silovator.read;

import dev.silovator.broker.Broker;
import dev.silovator.broker.Link;
import dev.silovator.broker.Notice;
import dev.silovator.loop.Loop;
import dev.silovator.loop.Outage;
import java.io.IOException;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Brings the notices to this instance's memory tier. Without them, reads only cost more. */
public final class Feed extends Loop {
  private static final Logger log = LoggerFactory.getLogger(Feed.class);

  private final Broker broker;
  private final TieredSilos silos;
  private boolean missedSome;

  public Feed(Broker broker, TieredSilos silos) {
    super("Receiving notices from RabbitMQ");
    this.broker = broker;
    this.silos = silos;
  }

  @Override
  protected void turn() throws IOException, InterruptedException {
    try (Link link = broker.connect("notices in")) {
      link.subscribe(broker.names().notices(), this::receive);
      if (missedSome) {
        // A lost round shows as a gap, but a lost eviction would not.
        silos.clearMemory();
      }
      working();
      while (pause(Duration.ofMillis(250))) {
        link.check();
      }
    } finally {
      missedSome = true;
    }
  }

  private void receive(byte[] body) {
    try {
      silos.hear(Notice.decode(body));
    } catch (RuntimeException e) {
      log.warn(
          "Emptied the memory tier after a notice that could not be read: {}", Outage.describe(e));
      silos.clearMemory();
    }
  }
}
