package dev.silovator.mysql;

import dev.silovator.loop.Loop;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/**
 * A {@code GET_LOCK} that elects one process. The server frees it a few seconds after its holder
 * goes silent, so a holder that was paused may act once more before it notices: what it guards
 * needs a fence of its own.
 */
public final class NamedLock implements AutoCloseable {
  private static final int SILENCE_SECONDS = 5;

  private final String name;
  private final Connection connection;
  private final JdbcTemplate jdbc;
  private final CountDownLatch ended = new CountDownLatch(1);

  public NamedLock(Pools pools, String name) throws SQLException {
    this.name = name;
    this.connection = pools.connect();
    this.jdbc = new JdbcTemplate(new SingleConnectionDataSource(connection, true));
  }

  /** Returns whether any process holds the lock. */
  public static boolean isTaken(Pools pools, String name) {
    return pools.jdbc().queryForObject("select is_used_lock(?)", Long.class, name) != null;
  }

  /** Waits up to half a second for the lock. */
  public boolean tryAcquire() {
    jdbc.execute("set session wait_timeout = " + SILENCE_SECONDS);
    boolean acquired =
        Boolean.TRUE.equals(jdbc.queryForObject("select get_lock(?, 0.5)", Boolean.class, name));
    if (acquired) {
      Loop.thread("lock", this::keepAlive).start();
    }
    return acquired;
  }

  /** Throws if the lock is known to be lost. */
  public void check() {
    if (ended.getCount() == 0) {
      throw new IllegalStateException("lost the MySQL lock " + name);
    }
  }

  /** Asks the server, and throws if the lock is lost. */
  public void confirm() {
    if (!ping()) {
      ended.countDown();
    }
    check();
  }

  @Override
  public void close() throws SQLException {
    ended.countDown();
    // The driver throws a NullPointerException from a statement that is closed concurrently.
    synchronized (this) {
      connection.close();
    }
  }

  private void keepAlive() {
    try {
      boolean held = true;
      while (held && !ended.await(1, TimeUnit.SECONDS)) {
        held = ping();
      }
    } catch (InterruptedException | DataAccessException e) {
      // Either way the lock can no longer be vouched for, which check() reports.
    } finally {
      ended.countDown();
    }
  }

  private synchronized boolean ping() {
    return ended.getCount() > 0
        && Boolean.TRUE.equals(
            jdbc.queryForObject("select is_used_lock(?) = connection_id()", Boolean.class, name));
  }
}
