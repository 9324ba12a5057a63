package dev.silovator.music.artist;

import dev.silovator.Presenter;
import dev.silovator.SiloBatch;
import dev.silovator.SiloTime;
import dev.silovator.music.listing.Diaries;
import dev.silovator.music.listing.Diary;
import dev.silovator.music.listing.Owner;
import dev.silovator.music.listing.Shared;
import java.util.List;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;

@Presenter(collection = "artist_page", of = Artist.class)
record ArtistPagePresenter(
    Artist artist, Diaries diaries, JdbcClient jdbc, SiloTime time, SiloBatch<Long> batch)
    implements ArtistPage {
  private static final int YEARS = 30;

  @Override
  public String name() {
    return artist.getName();
  }

  @Override
  public Diary diary() {
    return diaries.firstPages(Owner.ARTIST, artist.getId(), time);
  }

  @Override
  public List<YearTotal> attendanceByYear() {
    List<YearTotal> years =
        new Shared(jdbc, batch)
            .rows(
                """
                select year(c.date) as played, count(*), p.artist_id as owner
                from performance p
                  join concert c on c.id = p.concert_id
                  join attendance a on a.concert_id = p.concert_id
                where p.artist_id in (:ids) and c.cancelled = false and c.date < :today
                group by p.artist_id, played order by p.artist_id, played\
                """,
                Map.of("today", time.today()),
                (row, n) -> new YearTotal(row.getInt(1), row.getLong(2)));
    return years.subList(Math.max(0, years.size() - YEARS), years.size());
  }
}
