package dev.silovator.reading;

import static org.assertj.core.api.Assertions.assertThat;

import dev.silovator.gigs.ArtistCard;
import dev.silovator.gigs.Gigs;
import dev.silovator.harness.Deployment;
import dev.silovator.harness.Node;
import dev.silovator.loop.Loop;
import dev.silovator.publish.Publisher;
import dev.silovator.read.Feed;
import dev.silovator.worker.match.Matcher;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Checks each of many concurrent reads against the history of commits. Each artist's name counts
 * the writes to it, and so does the name of its one fan, whom a join reaches.
 */
class HistoryTest {
  private static final long SEED = Long.getLong("seed", 7);
  private static final int OPERATIONS = Integer.getInteger("operations", 200);
  private static final Duration MAX_STALENESS = Duration.ofMillis(300);
  private static final int ARTISTS = 6;

  private final Deployment on = Gigs.deploy();

  /** For each counter, the count that had been acknowledged by each time. */
  private final Map<String, NavigableMap<Long, Integer>> acknowledged = new ConcurrentHashMap<>();

  @AfterEach
  void stop() {
    on.close();
  }

  @Test
  void everyReadHasItsOwnWritesAndLagsByNoMoreThanMaxStaleness() throws Exception {
    long venue = Gigs.add(on, "venue", "The Cellar");
    for (long id = 1; id <= ARTISTS; id++) {
      Gigs.attend(
          on, Gigs.concert(on, venue, Gigs.add(on, "artist", "0")), Gigs.add(on, "fan", "0"));
      for (String table : List.of("artist", "fan")) {
        acknowledged.put(table + id, new ConcurrentSkipListMap<>(Map.of(Long.MIN_VALUE, 0)));
      }
    }
    String staleness = "silo.max-staleness=" + MAX_STALENESS.toMillis() + "ms";
    List<Node> apps = List.of(on.app(staleness), on.app(staleness));
    Node worker = on.worker(staleness);
    worker.tester().awaitDrained();

    run(apps, 0);
    for (Class<? extends Loop> stage : List.of(Matcher.class, Publisher.class, Feed.class)) {
      List<Loop> stopped =
          (stage.getName().contains(".worker.") ? List.of(worker) : apps)
              .stream().<Loop>map(node -> node.bean(stage)).toList();
      stopped.forEach(Loop::stop);
      run(apps, stage.getSimpleName().hashCode());
      stopped.forEach(Loop::start);
    }
    run(apps, 1);

    worker.tester().assertAgreesWithModel();
    for (String source : List.of("memory", "store", "model")) {
      assertThat(apps.get(0).count(ArtistCard.SILO, source)).as(source).isPositive();
    }
  }

  private void run(List<Node> apps, long stage) throws Exception {
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      List<Future<?>> writers = new ArrayList<>();
      List<Future<?>> readers = new ArrayList<>();
      for (int i = 0; i < 4; i++) {
        Node app = apps.get(i % 2);
        Random forWriter = new Random(SEED + stage + i);
        Random forReader = new Random(SEED - stage - i);
        writers.add(threads.submit(() -> writeAndRead(app, forWriter)));
        List<Future<?>> awaited = List.copyOf(writers);
        readers.add(
            threads.submit(() -> {
              // With no writes of its own, this one is held to max-staleness alone.
              while (!awaited.stream().allMatch(Future::isDone)) {
                read(app, 1L + forReader.nextInt(ARTISTS), Map.of());
              }
            }));
      }
      for (Future<?> each : Stream.concat(writers.stream(), readers.stream()).toList()) {
        each.get();
      }
    } finally {
      threads.shutdownNow();
    }
  }

  private void writeAndRead(Node app, Random random) {
    Map<String, Integer> own = new HashMap<>();
    JdbcTemplate jdbc = app.bean(JdbcTemplate.class);
    for (int i = 0; i < OPERATIONS; i++) {
      long id = 1L + random.nextInt(ARTISTS);
      if (random.nextInt(4) == 0) {
        String table = random.nextBoolean() ? "artist" : "fan";
        int count =
            app.bean(TransactionTemplate.class)
                .execute(status -> {
                  jdbc.update("update " + table + " set name = name + 1 where id = ?", id);
                  return jdbc.queryForObject(
                      "select name from " + table + " where id = ?", Integer.class, id);
                });
        acknowledged.get(table + id).put(System.nanoTime(), count);
        own.put(table + id, count);
      } else {
        read(app, id, own);
      }
    }
  }

  private void read(Node app, long id, Map<String, Integer> own) {
    long longAgo = System.nanoTime() - MAX_STALENESS.toNanos();
    ArtistCard card = app.silo(Long.class, ArtistCard.class).get(id);
    Map.of("artist" + id, card.name(), "fan" + id, card.fans().get(0))
        .forEach((counter, shown) -> {
          assertThat(Integer.parseInt(shown))
              .as("own write to %s, seed %d", counter, SEED)
              .isGreaterThanOrEqualTo(own.getOrDefault(counter, 0));
          assertThat(Integer.parseInt(shown))
              .as("lag of %s, seed %d", counter, SEED)
              .isGreaterThanOrEqualTo(acknowledged.get(counter).floorEntry(longAgo).getValue());
        });
  }
}
