package dev.silovator.music.listing;

/** Whose concerts a diary lists. Each gives the SQL that reaches them as {@code c}. */
public enum Owner {
  ARTIST("performance o join concert c on c.id = o.concert_id", "o.artist_id = ?"),
  VENUE("concert c", "c.venue_id = ?"),
  USER("attendance o join concert c on c.id = o.concert_id", "o.user_id = ?");

  final String tables;
  final String anchor;

  Owner(String tables, String anchor) {
    this.tables = tables;
    this.anchor = anchor;
  }
}
