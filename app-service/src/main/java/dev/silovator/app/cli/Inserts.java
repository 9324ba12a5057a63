package dev.silovator.app.cli;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Gathers one table's rows into multi-row inserts. */
final class Inserts {
  private static final int ROWS_AT_ONCE = 5000;

  private final Connection connection;
  private final String prefix;
  private final String marks;
  private final boolean committing;
  private final List<Object[]> rows = new ArrayList<>();
  private long count;

  /**
   * Prepares to insert.
   *
   * @param committing whether each insert is committed, so that no transaction grows large
   */
  Inserts(Connection connection, boolean committing, String table, String... columns) {
    this.connection = connection;
    this.committing = committing;
    this.prefix = "insert into " + table + " (" + String.join(", ", columns) + ") values ";
    this.marks = "(" + String.join(",", Collections.nCopies(columns.length, "?")) + ")";
  }

  void add(Object... row) throws SQLException {
    rows.add(row);
    if (rows.size() == ROWS_AT_ONCE) {
      flush();
    }
  }

  /** Writes what is gathered, and returns the number of rows written so far. */
  long flush() throws SQLException {
    if (rows.isEmpty()) {
      return count;
    }
    try (PreparedStatement insert =
        connection.prepareStatement(
            prefix + String.join(",", Collections.nCopies(rows.size(), marks)))) {
      int index = 0;
      for (Object[] row : rows) {
        for (Object value : row) {
          insert.setObject(++index, value);
        }
      }
      count += insert.executeUpdate();
    }
    if (committing) {
      connection.commit();
    }
    rows.clear();
    return count;
  }

  /** Returns the first column of a query's one row. */
  static long number(Connection connection, String sql) throws SQLException {
    try (PreparedStatement query = connection.prepareStatement(sql);
        ResultSet row = query.executeQuery()) {
      row.next();
      return row.getLong(1);
    }
  }
}
