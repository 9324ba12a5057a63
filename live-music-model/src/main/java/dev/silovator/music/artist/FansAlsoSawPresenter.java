package dev.silovator.music.artist;

import dev.silovator.Key;
import dev.silovator.Presenter;
import dev.silovator.SiloTime;
import dev.silovator.music.listing.Ranked;
import dev.silovator.music.listing.Tally;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;

@Presenter(
    collection = "fans_also_saw",
    of = Artist.class,
    onDemand = true,
    idle = "1h",
    atMostEvery = "10m")
record FansAlsoSawPresenter(@Key FansAlsoSaw.Circle circle, JdbcClient jdbc, SiloTime time)
    implements FansAlsoSaw {
  private static final int SHOWN = 8;

  @Override
  public List<Ranked> artists() {
    List<Long> fans = circle.fanIds();
    if (fans.isEmpty()) {
      return List.of();
    }
    LocalDate today = time.today();

    return Tally.nameArtists(
        jdbc,
        jdbc.sql(
                """
                select p.artist_id, count(distinct a.user_id) as fans, count(*) as times
                from attendance a
                  join concert c on c.id = a.concert_id
                  join performance p on p.concert_id = a.concert_id
                where a.user_id in (:fans) and p.artist_id <> :artist
                  and c.cancelled = false and c.date < :today
                group by p.artist_id order by fans desc, times desc, p.artist_id limit :shown\
                """)
            .params(
                Map.of("fans", fans, "artist", circle.artistId(), "today", today, "shown", SHOWN))
            .query(Tally.ROW)
            .list());
  }
}
