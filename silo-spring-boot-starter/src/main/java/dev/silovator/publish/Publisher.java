package dev.silovator.publish;

import com.rabbitmq.client.AMQP;
import dev.silovator.broker.Broker;
import dev.silovator.broker.Link;
import dev.silovator.capture.BinlogTail;
import dev.silovator.capture.ReusedGtids;
import dev.silovator.events.AmqpNames;
import dev.silovator.events.Event;
import dev.silovator.events.EventCodec;
import dev.silovator.loop.Loop;
import dev.silovator.mysql.Gtids;
import dev.silovator.mysql.NamedLock;
import dev.silovator.mysql.Pools;
import dev.silovator.store.Checkpoint;
import dev.silovator.store.Checkpoints;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.FutureTask;

/**
 * Tails the binary log from the matcher's checkpoint while it holds the lock. It keeps no position
 * of its own: after any failure it goes back to the checkpoint, and the matcher skips what it has
 * seen.
 */
public final class Publisher extends Loop {
  /** Names this loop among the problems that processes report. */
  public static final String SUBJECT = "Publishing events";

  private static final Duration WATCH = Duration.ofMillis(100);
  private static final AMQP.BasicProperties JSON =
      new AMQP.BasicProperties.Builder().contentType("application/json").deliveryMode(2).build();

  private final Pools pools;
  private final Checkpoints checkpoints;
  private final Broker broker;

  public Publisher(Pools pools, Checkpoints checkpoints, Broker broker) {
    super(SUBJECT);
    this.pools = pools;
    this.checkpoints = checkpoints;
    this.broker = broker;
  }

  /** Returns the name of the MySQL lock that the active publisher holds. */
  public static String lockName(AmqpNames names) {
    return names.prefix() + ".publisher";
  }

  @Override
  protected void turn() throws Exception {
    // The servers first, so that an instance that cannot reach one leaves the lock to one that can.
    checkpoints.current();
    try (Link link = broker.connect("publisher");
        NamedLock lock = new NamedLock(pools, lockName(broker.names()))) {
      while (!lock.tryAcquire()) {
        link.check();
        working();
        if (!pause(WATCH)) {
          return;
        }
      }
      endEpochIfRestored();
      link.channel().confirmSelect();
      while (isRunning()) {
        broker.declareLog(link);
        publishFrom(reachableCheckpoint(), link, lock);
      }
    }
  }

  /** Once for each hold of the lock, which no restore of the server outlasts. */
  private void endEpochIfRestored() throws IOException, SQLException {
    Checkpoint checkpoint = checkpoints.current();
    if (ReusedGtids.among(
        Gtids.parse(checkpoint.gtids()),
        checkpoints.committedBy(),
        pools.account(),
        pools.jdbc())) {
      checkpoints.renew(
          checkpoint.epoch(),
          "MySQL has given matched GTIDs to other transactions, as after a restore");
    }
  }

  private Checkpoint reachableCheckpoint() {
    Checkpoint checkpoint = checkpoints.current();
    return Gtids.parse(checkpoint.gtids()).contains(Gtids.purged(pools.jdbc()))
        ? checkpoint
        : checkpoints.renew(checkpoint.epoch(), "the binary log no longer reaches the checkpoint");
  }

  /** Returns when the matcher wants a fresh start, and throws on any failure. */
  private void publishFrom(Checkpoint start, Link link, NamedLock lock) throws Exception {
    PublisherProgress progress = new PublisherProgress(start, System.nanoTime());
    try (BinlogTail tail =
        new BinlogTail(
            pools.account(),
            pools.jdbc(),
            start.digests(),
            start.epoch(),
            Gtids.parse(start.gtids()),
            event -> publish(link, event, progress))) {
      FutureTask<Boolean> tailing =
          new FutureTask<>(() -> {
            tail.run();
            return true;
          });
      Loop.thread("binlog", tailing).start();
      while (pause(WATCH) && !mustRestart(progress, link)) {
        reportProgress(progress, link);
        lock.check();
        link.check();
        if (tailing.isDone()) {
          tailing.get();
        }
      }
    }
  }

  private boolean mustRestart(PublisherProgress progress, Link link) {
    Checkpoint latest = checkpoints.latest();
    // A blocked connection could not declare the stream, and resumes where it was.
    return latest != null && !link.blocked() && progress.acceptsRewind(latest, System.nanoTime());
  }

  private void reportProgress(PublisherProgress progress, Link link) {
    String alarm = link.describeAlarm();
    if (alarm != null) {
      reportStall(alarm);
    } else if (progress.isSilent(System.nanoTime())) {
      reportStall(
          "MySQL is still sending one large transaction, and later changes wait for it. If this recurs, write large values in smaller transactions, or move the application closer to MySQL.");
    } else if (progress.hasPublished()) {
      working();
    }
  }

  private void publish(Link link, Event event, PublisherProgress progress) throws IOException {
    link.channel()
        .basicPublish(
            broker.names().events(),
            AmqpNames.routingKey(event),
            true,
            JSON,
            EventCodec.encode(event));
    progress.recordEvent(event, System.nanoTime());
  }
}
