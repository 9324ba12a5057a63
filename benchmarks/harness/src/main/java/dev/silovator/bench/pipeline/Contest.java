package dev.silovator.bench.pipeline;

import dev.silovator.bench.Pace;
import dev.silovator.bench.Percentile;
import dev.silovator.bench.Row;
import dev.silovator.bench.Run;
import dev.silovator.bench.Side;
import dev.silovator.bench.pipeline.Pipeline.Document;
import dev.silovator.bench.pipeline.Script.Write;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Puts one side's pipeline through the named benchmarks. */
public final class Contest {
  /** The compiler takes a third of two cores until about then. */
  private static final int WARM_UPS = 8;

  private static final int ROUNDS = 3;
  private static final int READ_AT_ONCE = 100;

  private final Side side;
  private final Pipeline pipeline;
  private final Script script = new Script();

  public Contest(Side side, Pipeline pipeline) throws SQLException {
    this.side = side;
    this.pipeline = pipeline;
  }

  public void run(String... names) throws Exception {
    List<Row> rows = Stream.of(names).map(Row::of).toList();
    // This replaces what an earlier run stored.
    rebuild();
    for (Row row : List.of(Row.REBUILD, Row.DRAIN)) {
      for (int round = -Run.scaled(WARM_UPS); rows.contains(row) && round < ROUNDS; round++) {
        double perSecond = row == Row.REBUILD ? rebuild() : drain();
        if (round >= 0) {
          side.record(row, perSecond);
        }
      }
    }
    if (rows.contains(Row.LAG_P50) || rows.contains(Row.LAG_P99)) {
      lag(Run.scaled(8000), 4 * Pace.WRITES);
      for (int round = 0; round < ROUNDS; round++) {
        List<Double> lags = lag(Run.scaled(1000), Pace.WRITES);
        side.record(Row.LAG_P50, Percentile.of(50, lags));
        side.record(Row.LAG_P99, Percentile.of(99, lags));
      }
    }
  }

  private double rebuild() throws Exception {
    pipeline.settle();
    pipeline.clear();
    long began = System.nanoTime();
    pipeline.rebuild();
    long nanos = System.nanoTime() - began;
    return checkDocuments() * 1e9 / nanos;
  }

  private double drain() throws Exception {
    pipeline.settle();
    pipeline.pause();
    List<Write> backlog = Stream.generate(script::next).limit(Run.scaled(5000)).toList();
    backlog.forEach(write -> pipeline.attend(write.concert(), write.user()));
    Run.check(!shows(backlog.subList(0, 1)), "The pipeline worked while it was paused.");
    pipeline.resume();
    long began = System.nanoTime();
    for (List<Write> chunk : chunks(backlog)) {
      // The last write stands for its chunk while it is missing, so that waiting costs little.
      List<Write> last = chunk.subList(chunk.size() - 1, chunk.size());
      Pace.await("the backlog to drain", () -> shows(last) && shows(chunk));
    }
    long nanos = System.nanoTime() - began;
    checkDocuments();
    return backlog.size() * 1e9 / nanos;
  }

  private List<Double> lag(int writes, int perSecond) throws Exception {
    pipeline.resume();
    pipeline.settle();
    List<Double> lags = Lag.measure(pipeline, script, writes, perSecond);
    checkDocuments();
    return lags;
  }

  private boolean shows(List<Write> writes) {
    Map<Long, Document> stored = pipeline.read(writes.stream().map(Write::artist).toList());
    return writes.stream().allMatch(write -> write.isIn(stored));
  }

  /** Compares every document with MySQL, and returns how many there are. */
  private int checkDocuments() throws SQLException {
    Map<Long, Document> expected = Script.documents();
    for (List<Long> artists : chunks(List.copyOf(expected.keySet()))) {
      Map<Long, Document> stored = pipeline.read(artists);
      for (Long artist : artists) {
        Document found = stored.get(artist);
        Run.check(
            found != null && found.equals(expected.get(artist)),
            "Artist %d is %s in the store, and %s in MySQL.",
            artist,
            String.valueOf(found),
            String.valueOf(expected.get(artist)));
      }
    }
    return expected.size();
  }

  private static <T> List<List<T>> chunks(List<T> all) {
    return IntStream.iterate(0, from -> from < all.size(), from -> from + READ_AT_ONCE)
        .mapToObj(from -> all.subList(from, Math.min(all.size(), from + READ_AT_ONCE)))
        .toList();
  }
}
