package dev.silovator.build;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** What the failure of a build's statement says about MySQL. */
enum SqlFailureKind {
  /** A new snapshot would succeed. */
  SNAPSHOT_CONFLICT,
  LOCK_TIMEOUT,
  CONNECTION_LOST,
  /** A database, table or routine is absent, as during a restore. */
  MISSING_OBJECT,
  OTHER;

  /** Classifies {@code failure} by the first {@link SQLException} among its causes. */
  static SqlFailureKind classify(@Nullable Throwable failure) {
    return switch (failure) {
      case null -> OTHER;
      case SQLException e when e.getSQLState() != null && e.getSQLState().startsWith("08") ->
          CONNECTION_LOST;
      case SQLException e ->
          switch (e.getErrorCode()) {
            // ER_LOCK_DEADLOCK, ER_TABLE_DEF_CHANGED
            case 1213, 1412 -> SNAPSHOT_CONFLICT;
            // ER_LOCK_WAIT_TIMEOUT
            case 1205 -> LOCK_TIMEOUT;
            // ER_BAD_DB_ERROR, ER_NO_SUCH_TABLE, ER_SP_DOES_NOT_EXIST, ER_VIEW_INVALID
            case 1049, 1146, 1305, 1356 -> MISSING_OBJECT;
            default -> OTHER;
          };
      default -> classify(failure.getCause());
    };
  }

  /** Returns whether the same statement can succeed later with no change to rows or schema. */
  boolean isTransient() {
    return this == SNAPSHOT_CONFLICT || this == LOCK_TIMEOUT || this == CONNECTION_LOST;
  }
}
