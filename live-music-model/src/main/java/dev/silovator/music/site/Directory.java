package dev.silovator.music.site;

import dev.silovator.music.listing.Page;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The lists of everything that has a name. */
public enum Directory {
  ARTISTS("artist", "''"),
  VENUES("venue", "city"),
  USERS("user_account", "username");

  private final String table;
  private final String detail;

  Directory(String table, String detail) {
    this.table = table;
    this.detail = detail;
  }

  /** A row: its detail is a venue's city or a user's username. */
  public record Entry(long id, String name, String detail) {}

  /** Returns the entries that a clause of SQL picks, such as {@code where name like ? limit 5}. */
  public List<Entry> select(JdbcClient jdbc, String clause, Object... values) {
    return jdbc.sql("select id, name, " + detail + " from " + table + " " + clause)
        .params(values)
        .query((row, n) -> new Entry(row.getLong(1), row.getString(2), row.getString(3)))
        .list();
  }

  long size(JdbcClient jdbc) {
    return jdbc.sql("select count(*) from " + table).query(Long.class).single();
  }

  List<Entry> byName(JdbcClient jdbc, Page page) {
    // Skipping rows in the index alone keeps the last page about as cheap as the first.
    return select(
        jdbc,
        "join (select id as wanted from "
            + table
            + " order by name, id limit ? offset ?) page on wanted = id order by name, id",
        page.size(),
        page.offset());
  }
}
