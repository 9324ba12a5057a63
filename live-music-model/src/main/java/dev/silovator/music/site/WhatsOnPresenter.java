package dev.silovator.music.site;

import dev.silovator.Presenter;
import dev.silovator.SiloTime;
import dev.silovator.music.listing.Diaries;
import dev.silovator.music.listing.Gig;
import dev.silovator.music.listing.Ranked;
import dev.silovator.music.listing.Tally;
import java.time.LocalDate;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;

@Presenter(collection = "whats_on", atMostEvery = "10s")
record WhatsOnPresenter(JdbcClient jdbc, Diaries diaries, SiloTime time) implements WhatsOn {
  @Override
  public List<Ranked> popularThisWeek() {
    LocalDate today = time.today();
    return Tally.nameArtists(
        jdbc,
        jdbc.sql(
                """
                select p.artist_id, count(*) as times
                from concert c
                  join performance p on p.concert_id = c.id
                  join attendance a on a.concert_id = c.id
                where c.date between ? and ? and c.cancelled = false
                group by p.artist_id order by times desc, p.artist_id limit 5\
                """)
            .params(today.minusDays(6), today)
            .query(Tally.ROW)
            .list());
  }

  @Override
  public List<Gig> upcoming() {
    return diaries.gigs(
        jdbc.sql(
                "select id from concert where date >= ? and cancelled = false order by date, id limit 8")
            .param(time.today())
            .query((row, n) -> row.getLong(1))
            .list());
  }
}
