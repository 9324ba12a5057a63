package dev.silovator.scaling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import dev.silovator.faults.Service;
import dev.silovator.faults.Waits;
import dev.silovator.servers.TestDatabase;
import dev.silovator.servers.TestServers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.assertj.core.api.Assertions;
import org.bson.BsonArray;
import org.bson.BsonValue;
import org.bson.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * Both jars in 512 MB heaps. {@code -Dartists} and {@code -Drows} set the sizes, and {@code
 * -Dsilos} is a pattern for the silos that are rebuilt.
 */
class LimitsTrial {
  private static final int ARTISTS = Integer.getInteger("artists", 500_000);
  private static final int ROWS = Integer.getInteger("rows", 1_000_000);
  private static final String SILOS = System.getProperty("silos", "artist_attendance");
  private static final Pattern AFTER_COLLECTION = Pattern.compile("->(\\d+)M");

  @TempDir Path folder;
  private Service app;
  private Service worker;

  @Test
  void aRebuildAHugeTransactionAndALongBacklogFitTheHeaps() throws Exception {
    TestServers servers = TestServers.shared();
    TestDatabase database = servers.mysql().newDatabase("limits");
    JdbcTemplate sql = new JdbcTemplate(database.dataSource());
    // The tests' usual caches are far too small for this much data.
    sql.execute("set global innodb_buffer_pool_size = " + Math.max(1L << 30, 6000L * ARTISTS));
    sql.execute("set global innodb_redo_log_capacity = " + (2L << 30));

    Map<String, String> settings = new HashMap<>(servers.springProperties(database));
    settings.put("spring.mongodb.uri", servers.mongodb().uri(database.name()));
    try (Service startedApp = new Service("app-limits", flags("app"), settings);
        Service startedWorker = new Service("worker-limits", flags("worker"), settings);
        MongoClient mongo = MongoClients.create(settings.get("spring.mongodb.uri"))) {
      app = startedApp;
      worker = startedWorker;
      MongoDatabase store = mongo.getDatabase(database.name());
      mongo
          .getDatabase("admin")
          .runCommand(
              new Document("setParameter", 1)
                  .append("wiredTigerEngineRuntimeConfig", "cache_size=4G"));
      // For its migrations.
      app.start();
      app.kill();
      seed(database);
      sql.execute(
          """
          create procedure renames(n int) while n > 0 do
            update user_account set name = concat('Crowd ', n) where id = 100000001 + n % 1000;
            set n = n - 1;
          end while\
          """);
      // With no checkpoint, the documents come from the model and not from the seed's events.
      store.drop();
      app.start();
      worker.start();
      await().until(this::cancelOtherFills);
      measure("Rebuild", this::drain);
      assertThat(store.getCollection("artist_attendance").countDocuments()).isEqualTo(ARTISTS);
      System.out.println("Store: " + store.runCommand(new Document("dbStats", 1)).toJson());

      // Every row is walked to its documents, which are those of the last concerts.
      sql.update(
          """
          insert into user_account (id, username, name) select 100000000 + i, concat('crowd', i), 'Crowd'
          from (with recursive s (i) as (select 1 union all select i + 1 from s where i < 1000) select i from s) n\
          """);
      drain();
      measure(
          "Transaction",
          () -> {
            int rows =
                sql.update(
                    """
                    insert into attendance (user_id, concert_id) select u.id, c.id
                    from user_account u, (select id from concert order by id desc limit ?) c
                    where u.id > 100000000\
                    """,
                    ROWS / 1000);
            assertThat(rows).isEqualTo(ROWS);
            drain();
          });

      app.kill();
      worker.kill();
      sql.execute("call renames(" + ROWS + ")");
      app.start();
      worker.start();
      measure("Backlog", this::drain);
      assertThat(
              store
                  .getCollection("user_page")
                  .countDocuments(new Document("fields.name", "Crowd 1")))
          .isEqualTo(1);

      for (String name : List.of("app", "worker")) {
        System.out.printf("Most heap in use after a collection, %s: %d MB%n", name, peak(name));
      }
    }
  }

  /** Returns whether it is done: the matcher asks for fills until it has made every index. */
  private boolean cancelOtherFills() throws IOException, InterruptedException {
    boolean indexed =
        worker.send("GET", "/silo/api/drain?millis=1", "").body().contains("the fill ");
    for (BsonValue each : BsonArray.parse(worker.send("GET", "/silo/api/jobs", "").body())) {
      String id = each.asDocument().getString("id").getValue();
      if (id.startsWith("fill-") && !id.matches("fill-(" + SILOS + ")-.*")) {
        worker.send("POST", "/silo/api/cancel?id=" + id, "");
      }
    }
    return indexed;
  }

  private List<String> flags(String name) {
    return List.of("-Xmx512m", "-Xlog:gc:file=" + folder.resolve(name + "-%p.gc"));
  }

  private void seed(TestDatabase database) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(Service.command("app", List.of("-Xmx512m")));
    command.addAll(List.of("seed", "--artists", Integer.toString(ARTISTS)));
    ProcessBuilder seed =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("seed").toFile());
    seed.environment().put("SPRING_DATASOURCE_URL", database.jdbcUrl());
    seed.environment().put("SPRING_DATASOURCE_USERNAME", database.username());
    seed.environment().put("SPRING_DATASOURCE_PASSWORD", database.password());
    assertThat(seed.start().waitFor())
        .as(() -> Assertions.contentOf(folder.resolve("seed").toFile()))
        .isZero();
    System.out.println(
        Files.readString(folder.resolve("seed")).lines().reduce("", (first, last) -> last));
  }

  private void drain() {
    await()
        .atMost(Duration.ofHours(4))
        .failFast("a service has exited", () -> !app.alive() || !worker.alive())
        .until(() -> {
          Document wait =
              Document.parse(
                  worker.send("GET", "/silo/api/drain?jobs=true&millis=5000", "").body());
          return wait.containsKey("epoch") && wait.get("outstanding") == null;
        });
  }

  private void measure(String what, Runnable work) {
    Instant began = Instant.now();
    Duration appBefore = app.cpu();
    Duration workerBefore = worker.cpu();
    long builtBefore = built();
    work.run();
    System.out.printf(
        Locale.ROOT,
        "%s: %d s, CPU of the app %d ms and of the worker %d ms, %d documents built%n",
        what,
        Duration.between(began, Instant.now()).toSeconds(),
        app.cpu().minus(appBefore).toMillis(),
        worker.cpu().minus(workerBefore).toMillis(),
        built() - builtBefore);
  }

  private long built() {
    return !worker.alive()
        ? 0
        : Waits.result(() -> worker.send("GET", "/actuator/prometheus", "").body())
            .lines()
            .filter(line -> line.startsWith("silo_builds_total"))
            .mapToLong(line -> (long) Double.parseDouble(line.substring(line.lastIndexOf(' '))))
            .sum();
  }

  private int peak(String name) throws IOException {
    int most = 0;
    try (var logs = Files.newDirectoryStream(folder, name + "-*.gc*")) {
      for (Path log : logs) {
        most =
            AFTER_COLLECTION
                .matcher(Files.readString(log))
                .results()
                .mapToInt(found -> Integer.parseInt(found.group(1)))
                .reduce(most, Math::max);
      }
    }
    return most;
  }
}
