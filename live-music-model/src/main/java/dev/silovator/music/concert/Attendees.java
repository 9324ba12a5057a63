package dev.silovator.music.concert;

import dev.silovator.music.listing.Named;
import dev.silovator.music.listing.Page;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;

/** A page of the users who went to a concert. */
public record Attendees(List<Named> items, Page page) {
  static Attendees read(JdbcClient jdbc, long concertId, int number, long total) {
    Page page = Page.of(number, 36, total);
    if (total == 0) {
      return new Attendees(List.of(), page);
    }
    return new Attendees(
        jdbc.sql(
                """
                select u.id, u.name from attendance a join user_account u on u.id = a.user_id
                where a.concert_id = ? order by a.user_id limit ? offset ?\
                """)
            .params(concertId, page.size(), page.offset())
            .query(Named.ROW)
            .list(),
        page);
  }
}
