package dev.silovator.bench;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** Asks MySQL directly, so that what a side is checked against owes nothing to either side. */
public final class Sql {
  private Sql() {}

  /** Reads the current row. */
  public interface Reader<T> {
    T read(ResultSet row) throws SQLException;
  }

  public static <T> List<T> rows(String query, Reader<T> reader) throws SQLException {
    try (Connection db =
            DriverManager.getConnection(
                Run.setting("SPRING_DATASOURCE_URL"),
                Run.setting("SPRING_DATASOURCE_USERNAME"),
                Run.setting("SPRING_DATASOURCE_PASSWORD"));
        Statement statement = db.createStatement();
        ResultSet rows = statement.executeQuery(query)) {
      List<T> all = new ArrayList<>();
      while (rows.next()) {
        all.add(reader.read(rows));
      }
      return all;
    }
  }

  public static List<Long> numbers(String query) throws SQLException {
    return rows(query, row -> row.getLong(1));
  }

  /**
   * Returns how many users have seen each of the site's artists live, in the order of their ids.
   */
  public static List<Long> seenLive(List<Long> artists) throws SQLException {
    return numbers(
        """
        select (select count(distinct a.user_id)
                from performance p
                  join concert c on c.id = p.concert_id
                  join attendance a on a.concert_id = c.id
                where p.artist_id = artist.id and not c.cancelled and c.date < utc_date())
        from artist where id in (%s) order by id\
        """
            .formatted(String.join(",", artists.stream().map(String::valueOf).toList())));
  }
}
