package dev.silovator.music.concert;

import dev.silovator.Key;
import dev.silovator.Presenter;
import org.springframework.jdbc.core.simple.JdbcClient;

@Presenter(collection = "concert_attendees", of = Concert.class, onDemand = true, idle = "1h")
record AttendeesPagePresenter(@Key PageOfConcert key, JdbcClient jdbc) implements AttendeesPage {
  @Override
  public Attendees attendees() {
    long total =
        jdbc.sql("select count(*) from attendance where concert_id = ?")
            .param(key.concertId())
            .query(Long.class)
            .single();
    return Attendees.read(jdbc, key.concertId(), key.page(), total);
  }
}
