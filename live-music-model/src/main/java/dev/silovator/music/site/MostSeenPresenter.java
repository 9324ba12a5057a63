package dev.silovator.music.site;

import dev.silovator.Presenter;
import dev.silovator.SiloTime;
import dev.silovator.music.listing.Ranked;
import dev.silovator.music.listing.Tally;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;

@Presenter(collection = "most_seen", atMostEvery = "60s")
record MostSeenPresenter(JdbcClient jdbc, SiloTime time) implements MostSeen {
  @Override
  public List<Ranked> artists() {
    // Counting by concert first follows the primary key, and joins a tenth as many rows.
    return Tally.nameArtists(
        jdbc,
        jdbc.sql(
                """
                select p.artist_id, sum(crowd.size) as times
                from (select concert_id, count(*) as size from attendance group by concert_id) crowd
                  join concert c on c.id = crowd.concert_id
                  join performance p on p.concert_id = crowd.concert_id
                where c.cancelled = false and c.date < ?
                group by p.artist_id order by times desc, p.artist_id limit 5\
                """)
            .param(time.today())
            .query(Tally.ROW)
            .list());
  }
}
