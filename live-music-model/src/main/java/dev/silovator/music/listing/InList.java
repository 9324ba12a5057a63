package dev.silovator.music.listing;

import java.util.Collections;
import java.util.List;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Runs a query that has one {@code in (%s)} list. */
public final class InList {

  private InList() {}

  /** Returns the rows, or none without asking MySQL if there are no ids. */
  public static <T> List<T> query(
      JdbcClient jdbc, String sql, List<Long> ids, RowMapper<T> mapper) {
    if (ids.isEmpty()) {
      return List.of();
    }
    String marks = String.join(", ", Collections.nCopies(ids.size(), "?"));
    return jdbc.sql(sql.replace("%s", marks)).params(ids).query(mapper).list();
  }
}
