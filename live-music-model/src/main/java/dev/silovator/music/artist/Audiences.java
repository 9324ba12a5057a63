package dev.silovator.music.artist;

import static java.util.Objects.requireNonNull;

import dev.silovator.SiloBatch;
import dev.silovator.SiloTime;
import dev.silovator.music.listing.Shared;
import dev.silovator.music.listing.Tally;
import dev.silovator.music.listing.Tense;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** The queries for who has seen an artist live. */
@Repository
public class Audiences {
  private static final int TOP = 10;

  private final JdbcClient jdbc;

  Audiences(JdbcClient jdbc) {
    this.jdbc = jdbc;
  }

  /** How many users have seen an artist, and the keenest of them. */
  record Audience(long size, List<Tally> top) {}

  /** Counts and ranks in one pass, and makes the document due after the artist's next concert. */
  Audience of(long artistId, SiloTime time, SiloBatch<Long> batch) {
    LocalDate today = time.today();
    List<LocalDate> next =
        new Shared(jdbc, batch)
            .rows(
                """
                select min(c.date), p.artist_id as owner
                from performance p join concert c on c.id = p.concert_id
                where p.artist_id in (:ids) and c.cancelled = false and c.date >= :today
                group by p.artist_id order by p.artist_id\
                """,
                Map.of("today", today),
                (row, n) -> row.getObject(1, LocalDate.class));
    Tense.changesAfter(next.isEmpty() ? null : next.get(0), time);
    // Not shared: LIMIT lets MySQL keep ten rows, where a ranking for each artist would sort all.
    return jdbc.sql(
            """
            select a.user_id, count(*) as times, count(*) over () as users
            from performance p
              join concert c on c.id = p.concert_id
              join attendance a on a.concert_id = p.concert_id
            where p.artist_id = ? and c.cancelled = false and c.date < ?
            group by a.user_id order by times desc, a.user_id limit ?\
            """)
        .params(artistId, today, TOP)
        .query(rows -> {
          long size = 0;
          List<Tally> keenest = new ArrayList<>();
          while (rows.next()) {
            keenest.add(new Tally(rows.getLong(1), rows.getLong(2)));
            size = rows.getLong(3);
          }
          return new Audience(size, keenest);
        });
  }

  List<TopUser> named(List<Tally> users) {
    Map<Long, String> names = Tally.names(jdbc, "user_account", users);
    return users.stream()
        .map(user -> new TopUser(user.id(), requireNonNull(names.get(user.id())), user.count()))
        .toList();
  }
}
