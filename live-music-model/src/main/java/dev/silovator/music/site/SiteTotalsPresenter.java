package dev.silovator.music.site;

import dev.silovator.Presenter;
import org.springframework.jdbc.core.simple.JdbcClient;

@Presenter(collection = "site_totals", atMostEvery = "15s")
record SiteTotalsPresenter(JdbcClient jdbc) implements SiteTotals {
  @Override
  public Counts counts() {
    return jdbc.sql(
            """
            select (select count(*) from artist) as artists,
              (select count(*) from venue) as venues,
              (select count(*) from concert) as concerts,
              (select count(*) from user_account) as users,
              (select count(*) from attendance) as attendances,
              (select count(*) from review) as reviews,
              (select coalesce(sum(words), 0) from review) as review_words\
            """)
        .query(Counts.class)
        .single();
  }
}
