package dev.silovator.bench.read;

import dev.silovator.bench.Run;
import dev.silovator.bench.Sql;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.springframework.context.ConfigurableApplicationContext;

/** One way to read a thousand artists, spread over the data, in an order that is fixed. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH calls open first.
public abstract class Reader {
  private static final int BATCH = 50;

  /** In ascending order. */
  final List<Long> artists = spread(Math.min(1000, Run.artists() / BATCH * BATCH));

  private final List<Long> shuffled = new ArrayList<>(artists);
  private int next;
  private ConfigurableApplicationContext context;

  abstract ConfigurableApplicationContext start();

  /** Returns how many users have seen the artist live. */
  abstract long read(Long artist);

  /** Marks the point from which every read must come from the tier under test. */
  void filled() {}

  /** Fails if some did not. */
  void checkSources() {}

  @Setup
  public void open() throws SQLException {
    Collections.shuffle(shuffled, new Random(1));
    context = start();
    checkValues();
    filled();
  }

  @TearDown
  public void close() throws SQLException {
    try {
      checkValues();
      checkSources();
    } finally {
      context.close();
    }
  }

  final Long nextKey() {
    return shuffled.get(advance(1));
  }

  final List<Long> nextBatch() {
    int from = advance(BATCH);
    return shuffled.subList(from, from + BATCH);
  }

  private int advance(int keys) {
    int from = next;
    next = from + keys == shuffled.size() ? 0 : from + keys;
    return from;
  }

  private void checkValues() throws SQLException {
    Run.check(
        artists.stream().map(this::read).toList().equals(Sql.seenLive(artists)),
        "%s read other counts than MySQL has.",
        getClass().getName());
  }

  private static List<Long> spread(int count) {
    return LongStream.rangeClosed(1, count).map(n -> n * Run.artists() / count).boxed().toList();
  }
}
