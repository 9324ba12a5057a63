package dev.silovator.music.concert;

import dev.silovator.Key;
import dev.silovator.Presenter;
import org.springframework.jdbc.core.simple.JdbcClient;

@Presenter(collection = "concert_visit", of = Concert.class, onDemand = true, idle = "1h")
record VisitPresenter(@Key Attendance.Pair key, JdbcClient jdbc) implements Visit {
  @Override
  public boolean attended() {
    return hasRowIn("attendance");
  }

  @Override
  public boolean reviewed() {
    return hasRowIn("review");
  }

  private boolean hasRowIn(String table) {
    return jdbc.sql("select count(*) from " + table + " where concert_id = ? and user_id = ?")
            .params(key.concertId(), key.userId())
            .query(Long.class)
            .single()
        > 0;
  }
}
