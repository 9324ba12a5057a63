package dev.silovator.bench.http;

import dev.silovator.bench.Row;
import dev.silovator.bench.Run;
import dev.silovator.bench.Side;
import dev.silovator.bench.Sql;
import dev.silovator.bench.Web;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.sql.SQLException;
import java.util.List;

/** The busiest artist's page for one visitor: from the silos, and from the model by skip_cache. */
public final class HeavyPage {
  private static final String SKIP_CACHE = "?skip_cache=1";

  private HeavyPage() {}

  public static void main(String[] arguments)
      throws IOException, InterruptedException, SQLException {
    Web site = new Web(arguments[0]);
    long artist = Sql.numbers("select artist_id from bench_busiest where place = 1").get(0);
    long seenLive = Sql.seenLive(List.of(artist)).get(0);
    String path = Route.PAGE.path(artist);
    List<String> admin = List.of("Authorization: " + Web.adminCredentials());
    Wrk ours = new Wrk(site, Route.PAGE.pattern, artist, artist, 1, List.of());
    Wrk model = new Wrk(site, Route.PAGE.pattern + SKIP_CACHE, artist, artist, 1, admin);

    Wrk.finish(ours.start(Run.scaled(15), 0));
    for (int round = 1; round <= 3; round++) {
      Side.OURS.record(Row.HEAVY_PAGE, Wrk.finish(ours.start(Run.scaled(2), round)).medianMillis());
      check(site.get(path), "memory", seenLive);
      if (Run.sides().contains(Side.PEER)) {
        // Also warms MySQL's buffer pool.
        check(site.asAdmin("GET", path + SKIP_CACHE).join(), "model", seenLive);
        Side.PEER.record(
            Row.HEAVY_PAGE, Wrk.finish(model.start(Run.scaled(3), round)).medianMillis());
        // wrk leaves a request running, which would take a core from our next round.
        site.asAdmin("GET", path + SKIP_CACHE).join();
      }
    }
  }

  private static void check(HttpResponse<String> page, String source, long seenLive) {
    String actual = page.headers().firstValue("Silo-Source").orElse("nowhere");
    Run.check(actual.equals(source), "%s came from %s, not %s.", page.uri(), actual, source);
    Run.check(Route.PAGE.seenLive(page.body()) == seenLive, "%s has a wrong count.", page.uri());
  }
}
