package dev.silovator.build;

import dev.silovator.loop.Outage;
import dev.silovator.loop.ProblemSource;
import dev.silovator.mysql.Gtids;
import dev.silovator.mysql.Pools;
import dev.silovator.schema.Schema;
import dev.silovator.session.BuildSessionFactory;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;

/** Opens a snapshot on a server that has reached a position, with the session of a tenant. */
public final class SnapshotOpener implements ProblemSource {
  private static final Duration CATCH_UP_TIMEOUT = Duration.ofMillis(500);
  private static final Duration REPLICA_BACKOFF = Duration.ofSeconds(2);

  private final Pools pools;
  private final DataSource application;
  private final BuildSessionFactory sessions;
  private final TableLockMonitor locks;
  private final Outage replicaOutage = new Outage("Building from the replica");
  private volatile long replicaRetryNanos = System.nanoTime();

  public SnapshotOpener(
      Pools pools, DataSource application, BuildSessionFactory sessions, TableLockMonitor locks) {
    this.pools = pools;
    this.application = application;
    this.sessions = sessions;
    this.locks = locks;
  }

  /** Only a build shows that the replica has recovered, so an old failure is not reported. */
  @Override
  public Map<String, String> getProblems() {
    return System.nanoTime() - replicaRetryNanos < REPLICA_BACKOFF.multipliedBy(15).toNanos()
        ? replicaOutage.getProblems()
        : Map.of();
  }

  /** Throws {@link ModelUnavailableException} if no server answers that includes {@code floor}. */
  Snapshot openSnapshot(long floor, @Nullable String tenant, Schema schema) {
    Snapshot snapshot = openOnAnyServer(floor);
    try {
      snapshot.setGuard(
          new StatementGuard(
              sessions.openSession(
                  snapshot.getUnrecordedConnection(), snapshot.jdbc(), schema, tenant),
              locks,
              schema));
      return snapshot;
    } catch (SQLException | DataAccessException e) {
      snapshot.close();
      throw new ModelUnavailableException(e);
    } catch (RuntimeException e) {
      snapshot.close();
      throw e;
    }
  }

  private Snapshot openOnAnyServer(long floor) {
    DataSource replica = pools.replica();
    if (replica != null && System.nanoTime() - replicaRetryNanos >= 0) {
      try {
        Snapshot snapshot = openOnServer(replica, floor, true);
        replicaOutage.ended();
        return snapshot;
      } catch (ModelUnavailableException e) {
        replicaOutage.began(
            e.getMessage() + ". Builds use the primary; check SHOW REPLICA STATUS on the replica.");
        replicaRetryNanos = System.nanoTime() + REPLICA_BACKOFF.toNanos();
      }
    }
    return openOnServer(pools.builds(), floor, false);
  }

  private Snapshot openOnServer(DataSource server, long floor, boolean isReplica) {
    Snapshot snapshot;
    try {
      snapshot = new Snapshot(application, server.getConnection());
    } catch (SQLException e) {
      throw new ModelUnavailableException(e);
    }
    try {
      awaitFloor(snapshot, floor, isReplica ? Gtids.executed(pools.jdbc()) : null);
      return snapshot;
    } catch (RuntimeException e) {
      snapshot.close();
      throw e instanceof ModelUnavailableException ? e : new ModelUnavailableException(e);
    }
  }

  private void awaitFloor(Snapshot snapshot, long floor, @Nullable Gtids primaryGtids) {
    if (snapshot.readPosition(primaryGtids) >= floor) {
      return;
    }
    // A floor from before a restore, or from a damaged document, may never be reached.
    long reachableFloor =
        Math.min(
            floor, (primaryGtids != null ? primaryGtids : Gtids.executed(pools.jdbc())).position());
    long deadline = System.nanoTime() + CATCH_UP_TIMEOUT.toNanos();
    while (snapshot.readPosition(primaryGtids) < reachableFloor) {
      if (System.nanoTime() - deadline > 0) {
        throw new ModelUnavailableException(
            "the server is " + (reachableFloor - snapshot.position()) + " commits behind", null);
      }
      LockSupport.parkNanos(2_000_000);
    }
  }
}
