package dev.silovator.bench.pipeline;

import static java.util.Objects.requireNonNull;

import dev.silovator.bench.Sql;
import dev.silovator.bench.pipeline.Pipeline.Document;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;

/** The writes that every side makes, in the same order. Each gives the next artist one new fan. */
public final class Script {
  private final Map<Long, Document> before = documents();
  private final List<Map.Entry<Long, Long>> concertsOfArtists;
  private int made;

  /**
   * An attendance.
   *
   * @param fans how many its artist has after it
   */
  public record Write(long concert, long user, long artist, long fans) {
    boolean isIn(Map<Long, Document> stored) {
      Document document = stored.get(artist);
      return document != null && document.fans() >= fans;
    }
  }

  public Script() throws SQLException {
    concertsOfArtists =
        Sql.rows(
            """
            select artist_id, min(concert_id) from (
              select concert_id, min(artist_id) as artist_id from performance
              group by concert_id having count(*) = 1) solo
            group by artist_id order by artist_id\
            """,
            row -> Map.entry(row.getLong(1), row.getLong(2)));
    Collections.shuffle(concertsOfArtists, new Random(1));
  }

  /** Returns what the documents should be now, by artist. */
  static Map<Long, Document> documents() throws SQLException {
    return Sql.rows(
            """
            select r.id, r.name, count(distinct a.user_id)
            from artist r
              left join performance p on p.artist_id = r.id
              left join attendance a on a.concert_id = p.concert_id
            group by r.id\
            """,
            row -> Map.entry(row.getLong(1), new Document(row.getString(2), row.getLong(3))))
        .stream()
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  public Write next() {
    Map.Entry<Long, Long> turn = concertsOfArtists.get(made % concertsOfArtists.size());
    int newFans = made++ / concertsOfArtists.size() + 1;
    long artist = turn.getKey();
    return new Write(
        turn.getValue(), -newFans, artist, requireNonNull(before.get(artist)).fans() + newFans);
  }
}
