package dev.silovator.music.concert;

import dev.silovator.Key;
import dev.silovator.Presenter;
import org.springframework.jdbc.core.simple.JdbcClient;

@Presenter(collection = "concert_reviews", of = Concert.class, onDemand = true, idle = "1h")
record ReviewsPagePresenter(@Key PageOfConcert key, JdbcClient jdbc) implements ReviewsPage {
  @Override
  public Reviews reviews() {
    long total =
        jdbc.sql("select count(*) from review where concert_id = ?")
            .param(key.concertId())
            .query(Long.class)
            .single();
    return Reviews.read(jdbc, key.concertId(), key.page(), total);
  }
}
