package dev.silovator.music.listing;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The count for one id, before the name is known. */
public record Tally(long id, long count) {
  /** Reads the first two columns. */
  public static final RowMapper<Tally> ROW = (row, n) -> new Tally(row.getLong(1), row.getLong(2));

  /**
   * Adds the names of artists. Looking them up after ranking, and not in a join, reads only the
   * winners' rows, so renaming any other artist leaves the document alone.
   */
  public static List<Ranked> nameArtists(JdbcClient jdbc, List<Tally> tallies) {
    Map<Long, String> names = names(jdbc, "artist", tallies);
    return tallies.stream()
        .map(tally -> new Ranked(tally.id, requireNonNull(names.get(tally.id)), tally.count))
        .toList();
  }

  /** Returns the {@code name} column of a table for each tally's id. */
  public static Map<Long, String> names(JdbcClient jdbc, String table, List<Tally> tallies) {
    List<Long> ids = tallies.stream().map(Tally::id).toList();
    return InList.query(jdbc, "select id, name from " + table + " where id in (%s)", ids, Named.ROW)
        .stream()
        .collect(Collectors.toMap(Named::id, Named::name));
  }
}
