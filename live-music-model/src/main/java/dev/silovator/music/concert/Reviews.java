package dev.silovator.music.concert;

import dev.silovator.music.listing.Named;
import dev.silovator.music.listing.Page;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;

/** A page of a concert's reviews, the newest first. */
public record Reviews(List<Entry> items, Page page) {
  /** One review. */
  public record Entry(Named author, String body) {}

  static Reviews read(JdbcClient jdbc, long concertId, int number, long total) {
    Page page = Page.of(number, 10, total);
    if (total == 0) {
      return new Reviews(List.of(), page);
    }
    return new Reviews(
        jdbc.sql(
                """
                select u.id, u.name, r.body from review r join user_account u on u.id = r.user_id
                where r.concert_id = ? order by r.id desc limit ? offset ?\
                """)
            .params(concertId, page.size(), page.offset())
            .query((row, n) ->
                new Entry(new Named(row.getLong(1), row.getString(2)), row.getString(3)))
            .list(),
        page);
  }
}
