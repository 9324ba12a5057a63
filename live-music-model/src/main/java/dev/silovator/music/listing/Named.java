package dev.silovator.music.listing;

import org.springframework.jdbc.core.RowMapper;

/** An artist, venue or user, as much as a link to it needs. */
public record Named(long id, String name) {
  /** Reads the first two columns. */
  public static final RowMapper<Named> ROW =
      (row, n) -> new Named(row.getLong(1), row.getString(2));
}
