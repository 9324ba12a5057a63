package dev.silovator.tracking.generate;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A query with its JDBC parameters. Its rows are determined as a multiset; their order is not. */
public record Query(String sql, List<@Nullable Object> parameters) {

  /** Runs it, and returns each row as text, sorted, so that two results can be compared. */
  public List<String> rows(Connection connection) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < parameters.size(); i++) {
        statement.setObject(i + 1, parameters.get(i));
      }
      List<String> rows = new ArrayList<>();
      try (ResultSet result = statement.executeQuery()) {
        while (result.next()) {
          StringBuilder row = new StringBuilder();
          for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
            Object value = result.getObject(i);
            row.append(value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : value)
                .append('|');
          }
          rows.add(row.toString());
        }
      }
      Collections.sort(rows);
      return rows;
    } catch (SQLException e) {
      throw new SQLException(e.getMessage() + ", in " + this, e.getSQLState(), e.getErrorCode(), e);
    }
  }
}
