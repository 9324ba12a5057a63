package dev.silovator.bench.http;

import dev.silovator.bench.Pace;
import dev.silovator.bench.Row;
import dev.silovator.bench.Run;
import dev.silovator.bench.Side;
import dev.silovator.bench.Sql;
import dev.silovator.bench.Web;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;

/** Requests a second from one side's site, while attendances are marked through its API. */
public final class Traffic {
  private static final int CONNECTIONS = 32;

  private final Side side;
  private final Web site;
  private final List<Long> users;
  private final List<Long> concerts;
  private int writes;

  private Traffic(Side side, Web site) throws SQLException {
    this.side = side;
    this.site = site;
    users = Sql.numbers("select id from user_account where username like 'bench.%' order by id");
    concerts =
        Sql.numbers(
            """
            select id from concert c
            where not cancelled and date < utc_date() and not exists (
              select 1 from performance p join bench_busiest b on b.artist_id = p.artist_id
              where p.concert_id = c.id)
            order by id\
            """);
    Collections.shuffle(concerts, new Random(1));
  }

  /** Takes the side, its address, and the name of the benchmark. */
  public static void main(String[] arguments) throws Exception {
    new Traffic(Side.of(arguments[0]), new Web(arguments[1])).measure(Row.of(arguments[2]));
  }

  private void measure(Row row) throws Exception {
    Route route = row == Row.HTTP_JSON ? Route.JSON : Route.PAGE;
    Wrk wrk = new Wrk(site, route.pattern, 1, Run.artists(), CONNECTIONS, List.of());
    // The compiler's one thread shares the cores with each connection's, and gets little from 32.
    Wrk gentle = new Wrk(site, route.pattern, 1, Run.artists(), 2, List.of());
    Wrk.finish(gentle.start(Run.scaled(30), Wrk.IN_TURN));
    load(gentle, Run.scaled(75), -1);
    load(wrk, Run.scaled(10), 0);
    for (int round = 1; round <= 3; round++) {
      double modelReadsBefore = modelReads();
      int writesBefore = writes;
      Wrk.Result result = load(wrk, Run.scaled(4), round);
      double modelReads = modelReads() - modelReadsBefore;
      // A cache misses after each eviction, of two values for each of two artists at most.
      int evicted = side == Side.PEER ? 4 * writes : 0;
      Run.check(
          modelReads <= evicted + result.requests() / 1000.0,
          "%.0f reads went to the model during %d requests and %d writes.",
          modelReads,
          result.requests(),
          writes - writesBefore);
      side.record(row, result.perSecond());
    }
    checkCounts(route);
  }

  private Wrk.Result load(Wrk wrk, int seconds, int round)
      throws IOException, InterruptedException {
    Process load = wrk.start(seconds, round);
    List<CompletableFuture<?>> answers = new ArrayList<>();
    Pace pace = new Pace(Pace.WRITES);
    for (int i = 0; i < seconds * Pace.WRITES; i++) {
      // A cold JVM may fall behind, and the site answers 503 to a write that queues for too long.
      answers.add(round <= 0 ? mark().exceptionally(_ -> null) : mark());
      pace.awaitTurn();
    }
    Wrk.Result result = Wrk.finish(load);
    long answered = answers.stream().filter(CompletableFuture::isDone).count();
    answers.forEach(CompletableFuture::join);
    Run.check(
        round <= 0 || answered >= answers.size() - Pace.WRITES,
        "Only %d of %d writes were answered during the load.",
        answered,
        answers.size());
    return result;
  }

  private CompletableFuture<?> mark() {
    long concert = concerts.get(writes % concerts.size());
    long user = users.get((writes + writes / concerts.size()) % users.size());
    writes++;
    return site.asAdmin("PUT", "/api/concerts/" + concert + "/attendances/" + user);
  }

  /** Compares with MySQL some artists of all sizes, and some that were read and then changed. */
  private void checkCounts(Route route) throws Exception {
    List<Long> artists =
        new ArrayList<>(
            LongStream.iterate(1, id -> id <= Run.artists(), id -> id * 4).boxed().toList());
    if (side == Side.PEER) {
      // A fill that races an eviction leaves a cache wrong for good, so only unwritten ones count.
      artists.retainAll(Sql.numbers("select artist_id from bench_busiest"));
    }
    awaitCounts(route, artists);
    for (int i = 0; i < 5; i++) {
      List<Long> lineUp =
          Sql.numbers(
              "select artist_id from performance where concert_id = %d order by artist_id"
                  .formatted(concerts.get(writes % concerts.size())));
      site.get(route.path(lineUp.get(0)));
      mark().join();
      awaitCounts(route, lineUp);
    }
  }

  private void awaitCounts(Route route, List<Long> artists) throws Exception {
    List<Long> counts = Sql.seenLive(artists);
    for (int i = 0; i < artists.size(); i++) {
      String path = route.path(artists.get(i));
      long count = counts.get(i);
      Pace.await(count + " at " + path, () -> route.seenLive(site.get(path).body()) == count);
    }
  }

  private double modelReads() {
    List<String> counters =
        site.asAdmin("GET", "/actuator/prometheus")
            .join()
            .body()
            .lines()
            .filter(line -> line.matches("silo_reads_total.*source=\"(model|stale|bypass)\".*"))
            .toList();
    Run.check(!counters.isEmpty(), "%s does not count its reads from the model.", site.url());
    return counters.stream()
        .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
        .sum();
  }
}
