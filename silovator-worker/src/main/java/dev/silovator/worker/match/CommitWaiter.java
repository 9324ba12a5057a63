package dev.silovator.worker.match;

import dev.silovator.loop.Outage;
import dev.silovator.loop.ProblemSource;
import dev.silovator.mysql.Gtids;
import dev.silovator.mysql.Pools;
import java.io.InterruptedIOException;
import java.util.Map;
import java.util.Objects;
import org.springframework.jdbc.core.JdbcOperations;

/** Waits until transactions that are in the binary log are visible to queries. */
public final class CommitWaiter implements ProblemSource {
  private static final int WAIT_SECONDS = 3;

  private final JdbcOperations jdbc;
  private final Outage outage = new Outage("Waiting for a commit");

  public CommitWaiter(Pools pools) {
    this.jdbc = pools.jdbc();
  }

  /**
   * Waits for as long as MySQL is still committing any of {@code gtids}. Returns false if it has
   * neither executed nor is committing them, as after a restore.
   */
  boolean awaitVisible(String gtids) throws InterruptedIOException {
    try {
      while (!Objects.equals(
          0,
          jdbc.queryForObject(
              "select wait_for_executed_gtid_set(?, ?)", Integer.class, gtids, WAIT_SECONDS))) {
        // In this order, since a commit moves its GTID from the first set to the second.
        Gtids committing = Gtids.owned(jdbc);
        if (!Gtids.executed(jdbc).plus(committing.toString()).contains(Gtids.parse(gtids))) {
          return false;
        }
        if (Thread.currentThread().isInterrupted()) {
          throw new InterruptedIOException("Interrupted while waiting for a commit");
        }
        outage.began(
            "MySQL has logged a transaction but not made it visible for over %d s, so later changes wait. Check that its semi-synchronous replicas acknowledge."
                .formatted(WAIT_SECONDS));
      }
      return true;
    } finally {
      outage.ended();
    }
  }

  @Override
  public Map<String, String> getProblems() {
    return outage.getProblems();
  }
}
