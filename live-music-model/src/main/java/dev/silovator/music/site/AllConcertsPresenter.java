package dev.silovator.music.site;

import dev.silovator.Key;
import dev.silovator.Presenter;
import dev.silovator.music.listing.Diaries;
import dev.silovator.music.listing.Gigs;
import dev.silovator.music.listing.Page;
import org.springframework.jdbc.core.simple.JdbcClient;

@Presenter(collection = "all_concerts", onDemand = true, idle = "10m", atMostEvery = "10s")
record AllConcertsPresenter(@Key Integer number, JdbcClient jdbc, Diaries diaries)
    implements AllConcerts {
  @Override
  public Gigs gigs() {
    Page page =
        Page.of(number, 30, jdbc.sql("select count(*) from concert").query(Long.class).single());
    return new Gigs(
        diaries.gigs(
            jdbc.sql("select id from concert order by date desc, id desc limit ? offset ?")
                .params(page.size(), page.offset())
                .query((row, n) -> row.getLong(1))
                .list()),
        page);
  }
}
