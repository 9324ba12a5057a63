package dev.silovator.build;

import dev.silovator.schema.Schema;
import dev.silovator.session.BuildSession;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;

/**
 * Checks each statement of one snapshot, and remembers a failure that is not the presenter's. A
 * presenter that catches such a failure and returns a default must not have that stored.
 */
final class StatementGuard {
  private final BuildSession session;
  private final TableLockMonitor locks;
  private final Schema schema;
  private @Nullable RuntimeException failure;

  StatementGuard(BuildSession session, TableLockMonitor locks, Schema schema) {
    this.session = session;
    this.locks = locks;
    this.schema = schema;
  }

  void checkStatement(String sql) {
    try {
      locks.requireUnlocked(sql);
      session.prepareFor(sql);
    } catch (RuntimeException e) {
      failure = e instanceof DataAccessException ? new ModelUnavailableException(e) : e;
      throw failure;
    }
  }

  void checkCatalog(@Nullable String database) {
    session.requireOwnDatabase(database);
  }

  void recordFailure(String sql, Throwable thrown) {
    SqlFailureKind kind = SqlFailureKind.classify(thrown);
    if (kind.isTransient()) {
      failure = new ModelUnavailableException(thrown);
    }
    if (kind == SqlFailureKind.LOCK_TIMEOUT) {
      locks.recordLockTimeout(sql, schema);
    }
  }

  @Nullable RuntimeException getFailure() {
    return failure;
  }
}
