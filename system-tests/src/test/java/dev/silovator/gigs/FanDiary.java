package dev.silovator.gigs;

import dev.silovator.Key;
import dev.silovator.NoSuchRootException;
import dev.silovator.Presenter;
import dev.silovator.harness.Gates;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;

/** A fan's concerts, two to a page, built on demand. Its gate is its key. */
public interface FanDiary {
  String SILO = "fan_diary";

  List<Long> concertIds();

  record Page(long fan, int number) {}

  @Presenter(collection = SILO, idle = "2s")
  record FromModel(@Key Page page, JdbcClient jdbc, Gates gates) implements FanDiary {
    @Override
    public List<Long> concertIds() {
      List<Long> ids =
          jdbc.sql(
                  "select concert_id from attendance where fan_id = ? order by concert_id limit 2 offset ?")
              .params(page.fan(), 2 * page.number())
              .query(Long.class)
              .list();
      gates.pass(page);
      if (ids.isEmpty()) {
        throw new NoSuchRootException("no such page");
      }
      return ids;
    }
  }
}
