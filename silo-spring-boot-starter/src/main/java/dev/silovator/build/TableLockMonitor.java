package dev.silovator.build;

import dev.silovator.loop.Loop;
import dev.silovator.loop.Outage;
import dev.silovator.mysql.SqlNames;
import dev.silovator.schema.Schema;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.stream.Stream;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.JdbcOperations;

/**
 * Knows which tables cannot be read because of a lock. Builds that need one fail at once, so that
 * they do not hold the threads that other builds need.
 */
public final class TableLockMonitor extends Loop {
  private static final Duration POLL_INTERVAL = Duration.ofMillis(200);
  private static final int ER_QUERY_TIMEOUT = 3024;

  private final JdbcOperations jdbc;
  private final Set<String> lockedTables = new ConcurrentSkipListSet<>();
  private final Outage outage = new Outage("Reading locked tables");

  public TableLockMonitor(JdbcOperations jdbc) {
    super("Watching table locks");
    this.jdbc = jdbc;
  }

  /** Throws {@link ModelUnavailableException} if {@code sql} names a locked table or view. */
  void requireUnlocked(String sql) {
    for (String table : lockedTables) {
      if (SqlNames.containsName(sql, table)) {
        throw new ModelUnavailableException("the table " + table + " is locked", null);
      }
    }
  }

  /** Finds the locked tables and views among those that {@code sql} names. */
  synchronized void recordLockTimeout(String sql, Schema schema) {
    Stream.concat(schema.tables().keySet().stream(), schema.views().keySet().stream())
        .filter(name -> !lockedTables.contains(name) && SqlNames.containsName(sql, name))
        .filter(this::isLocked)
        .forEach(lockedTables::add);
    wake();
  }

  @Override
  public Map<String, String> getProblems() {
    Map<String, String> problems = new TreeMap<>(super.getProblems());
    problems.putAll(outage.getProblems());
    return problems;
  }

  @Override
  protected void turn() throws InterruptedException {
    lockedTables.removeIf(table -> !isLocked(table));
    if (lockedTables.isEmpty()) {
      outage.ended();
    } else {
      outage.began(
          "MySQL has locked %s, so readers get stale documents. Find the waiting DDL and the open transaction before it with SHOW PROCESSLIST, and end one of them."
              .formatted(String.join(", ", lockedTables)));
    }
    working();
    pause(POLL_INTERVAL);
  }

  private boolean isLocked(String table) {
    try {
      // lock_wait_timeout cannot be less than a second.
      jdbc.execute(
          "select /*+ max_execution_time(100) */ 1 from " + Schema.quote(table) + " limit 0");
      return false;
    } catch (DataAccessException e) {
      // A build reports any other failure itself.
      return e.getCause() instanceof SQLException cause && cause.getErrorCode() == ER_QUERY_TIMEOUT;
    }
  }
}
