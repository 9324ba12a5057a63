package dev.silovator.bench.fans;

import dev.silovator.Key;
import dev.silovator.Presenter;
import dev.silovator.SiloBatch;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Loads many artists with one statement, as the peer's mass indexer does. */
@Presenter(collection = FansPresenter.SILO, of = Artist.class)
final class FansPresenter implements Fans {
  static final String SILO = "artist_fans";

  private final Counted counted;

  private record Counted(String name, long fans) {}

  FansPresenter(@Key Long id, SiloBatch<Long> batch, JdbcClient jdbc) {
    this.counted = batch.load(SILO, ids -> count(jdbc, ids)).orElseThrow();
  }

  private static Map<Long, Counted> count(JdbcClient jdbc, List<Long> ids) {
    Map<Long, Counted> counts = new HashMap<>();
    jdbc.sql(
            """
            select r.id, r.name, (
              select count(distinct a.user_id)
              from performance p join attendance a on a.concert_id = p.concert_id
              where p.artist_id = r.id)
            from artist r where r.id in (:ids)\
            """)
        .param("ids", ids)
        .query(row -> {
          counts.put(row.getLong(1), new Counted(row.getString(2), row.getLong(3)));
        });
    return counts;
  }

  @Override
  public String name() {
    return counted.name();
  }

  @Override
  public long fans() {
    return counted.fans();
  }
}
