package dev.silovator.worker.match;

import dev.silovator.health.CheckpointMonitor;
import dev.silovator.loop.Loop;
import dev.silovator.mysql.NamedLock;
import dev.silovator.store.Checkpoint;
import dev.silovator.store.Term;
import dev.silovator.worker.log.LogReader;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Stands by until it holds the matcher's lock, then matches until it loses it or the epoch ends.
 */
public final class Matcher extends Loop {
  /** Names this loop among the problems that processes report. */
  public static final String SUBJECT = "Matching events";

  private static final Logger log = LoggerFactory.getLogger(Matcher.class);

  private final Parts parts;
  private final Set<String> busy = ConcurrentHashMap.newKeySet();

  public Matcher(Parts parts) {
    super(SUBJECT);
    this.parts = parts;
  }

  @Override
  protected boolean keepsProcessAlive() {
    return true;
  }

  /** Starts after the regenerators, and stops before them. */
  @Override
  public int getPhase() {
    return 1;
  }

  @Override
  protected void turn() throws IOException, InterruptedException, SQLException {
    // A worker that cannot reach a server leaves the lock to one that can, and is not standing by.
    parts.checkpoints().current();
    parts.broker().connect("matcher").close();
    try (NamedLock lock =
        new NamedLock(
            parts.pools(), CheckpointMonitor.getMatcherLockName(parts.broker().names()))) {
      while (!lock.tryAcquire()) {
        working();
        if (!pause(Duration.ofMillis(100))) {
          return;
        }
      }
      while (isRunning()) {
        lock.check();
        try {
          reign(lock);
        } catch (Term.Ended e) {
          log.info("Starting again from the checkpoint: {}.", e.getMessage());
          // A lock that was lost during a pause shows as lost only after its next ping.
          lock.confirm();
        }
      }
    } finally {
      parts.regenerators().onBuilt(silo -> {});
    }
  }

  private void reign(NamedLock lock) throws IOException, InterruptedException {
    Checkpoint checkpoint = parts.checkpoints().current();
    // An epoch is numbered by the time at which it began. If that misleads, the chain shows a gap.
    Object from =
        checkpoint.offset() >= 0
            ? (Object) checkpoint.offset()
            : Instant.ofEpochMilli(checkpoint.epoch()).minusSeconds(10);
    try (LogReader reader = new LogReader(parts.broker(), "matcher", from, this::wake);
        Dispatcher dispatcher = new Dispatcher(parts, checkpoint.epoch(), reader.link())) {
      Reign reign =
          new Reign(
              parts, parts.checkpoints().takeOver(checkpoint.epoch()), reader, dispatcher, busy);
      parts
          .regenerators()
          .onBuilt(silo -> {
            busy.add(silo);
            wake();
          });
      reign.begin();
      Duration wait;
      do {
        lock.check();
        wait = reign.step();
        working();
      } while (pause(wait));
    }
  }
}
