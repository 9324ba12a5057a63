package dev.silovator.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoDatabase;
import dev.silovator.app.cli.Cli;
import dev.silovator.servers.TestServers;
import dev.silovator.test.SiloTester;
import java.net.URI;
import java.time.Clock;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bson.Document;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Runs the demo with a worker, and looks in MongoDB at which documents each change rebuilds. */
class SilosTest {
  private static final List<String> PREBUILT =
      List.of("artist_attendance", "artist_page", "concert_page", "venue_page", "user_page");

  private static ConfigurableApplicationContext site;
  private static SiloTester silos;
  private static JdbcClient sql;
  private static MongoDatabase store;
  private static Client admin;

  @BeforeAll
  static void startTheSiteWithAWorker() {
    Map<String, String> settings = new HashMap<>(TestServers.shared().springProperties("silos"));
    settings.put("silo.worker.enabled", "true");
    site = Site.start(settings, Site.ADMIN_TOKEN);
    silos = site.getBean(SiloTester.class);
    sql = site.getBean(JdbcClient.class);
    store =
        site.getBean(MongoClient.class)
            .getDatabase(URI.create(settings.get("spring.mongodb.uri")).getPath().substring(1));
    admin = new Client(Site.urlOf(site)).bearing(Site.ADMIN_TOKEN);
    Map<String, String> variables =
        Stream.of("url", "username", "password")
            .collect(
                Collectors.toMap(
                    name -> "SPRING_DATASOURCE_" + name.toUpperCase(Locale.ROOT),
                    name -> settings.get("spring.datasource." + name)));
    assertThat(Cli.commandLine(variables).execute("demo")).isZero();
  }

  @AfterAll
  static void silosAgreeWithTheModel() {
    try {
      silos.assertAgreesWithModel();
    } finally {
      site.close();
    }
  }

  @Test
  void aPageThatIsStoredRunsNoSql() {
    silos.awaitDrained();
    Client stranger = new Client(Site.urlOf(site));
    String since = sql.sql("select cast(now(6) as char)").query(String.class).single();
    sql.sql("set global log_output = 'TABLE', global general_log = on").update();
    try {
      for (String path : List.of("/artists/2", "/concerts/2", "/venues/2", "/users/2")) {
        assertThat(stranger.get(path).expect(200).header("Silo-Source")).isEqualTo("store");
      }
      assertThat(statementsOnTheModel(since)).isEmpty();

      admin.get("/artists/2?skip_cache=1").expect(200);
      assertThat(statementsOnTheModel(since)).isNotEmpty();
    } finally {
      sql.sql("set global general_log = off").update();
    }
  }

  private static List<String> statementsOnTheModel(String since) {
    return sql
        .sql("select convert(argument using utf8mb4) from mysql.general_log where event_time >= ?")
        .param(since)
        .query(String.class)
        .list()
        .stream()
        .filter(
            Pattern.compile("from (artist|concert|venue|user_account|performance|attendance)")
                .asPredicate())
        .toList();
  }

  @Test
  void theMainPagesAreBuiltBeforeAnyoneAsks() {
    silos.awaitDrained();

    assertThat(
            List.of(
                "/",
                "/artists/2",
                "/api/artists/3/attendance",
                "/concerts/20",
                "/venues/2",
                "/users/2"))
        .allSatisfy(path ->
            assertThat(new Client(Site.urlOf(site)).get(path).expect(200).header("Silo-Source"))
                .isIn("store", "memory"));
  }

  @Test
  void onlySiteWideSilosDependOnWholeTables() {
    long artist = admin.artist("Resident");
    long venue = admin.venue();
    long user = admin.fan("Regular");
    for (int day = 1; day <= 16; day++) {
      admin.attend(admin.concert(venue, LocalDate.of(2001, 1, day), artist), user);
    }
    Stream.of(
            "/artists/1/past?page=2",
            "/venues/" + venue + "/past?page=2",
            "/users/" + user + "/past?page=2",
            "/artists/1/also-saw",
            "/concerts/23/attendees?page=2",
            "/concerts/13/reviews")
        .forEach(path -> admin.get(path).expect(200));

    silos.assertNoCoarseDependency(
        Stream.concat(
                PREBUILT.stream(),
                Stream.of("diary_page", "fans_also_saw", "concert_attendees", "concert_reviews"))
            .toArray(String[]::new));
  }

  @Test
  void anAttendanceRebuildsItsConcertItsArtistsAndItsUser() {
    long user = admin.fan("Newcomer");
    long concert = admin.concert(1, "2020-02-02", 4L, 5L);

    assertThat(
            rebuiltBy(() ->
                sql.sql("insert into attendance (user_id, concert_id) values (?, ?)")
                    .params(user, concert)
                    .update()))
        .containsExactlyInAnyOrder(
            "concert_page/" + concert,
            "user_page/" + user,
            "artist_attendance/4",
            "artist_attendance/5",
            "artist_page/4",
            "artist_page/5");
  }

  @Test
  void aNewRoleOrPasswordRebuildsNothing() {
    assertThat(
            rebuiltBy(() ->
                sql.sql("update user_account set role = 'EDITOR', password_hash = 'x' where id = 1")
                    .update()))
        .isEmpty();
  }

  @Test
  void midnightRebuildsOnlyWhatThatDaysConcertsReach() {
    LocalDate today = LocalDate.now(site.getBean(Clock.class).withZone(ZoneOffset.UTC));
    long artist = admin.artist("Tonight");
    long venue = admin.venue();
    long user = admin.fan("Night Owl");
    long concert = admin.concert(venue, today, artist);
    admin.attend(concert, user);
    String attendance = "/api/artists/" + artist + "/attendance";
    assertThat(admin.get(attendance).json().get("totalNumUsersSeenLive").asInt()).isZero();

    Set<String> rebuilt =
        rebuiltBy(() -> silos.setClock(today.plusDays(1).atTime(0, 1).toInstant(ZoneOffset.UTC)));

    assertThat(rebuilt)
        .containsExactlyInAnyOrder(
            "artist_attendance/" + artist,
            "artist_page/" + artist,
            "concert_page/" + concert,
            "venue_page/" + venue,
            "user_page/" + user);
    assertThat(admin.get(attendance).json().get("totalNumUsersSeenLive").asInt()).isOne();
  }

  private static Set<String> rebuiltBy(Runnable change) {
    Map<String, Object> before = revisions();
    change.run();
    Map<String, Object> after = revisions();
    after.entrySet().removeAll(before.entrySet());
    return after.keySet();
  }

  private static Map<String, Object> revisions() {
    silos.awaitDrained();
    Map<String, Object> revisions = new HashMap<>();
    for (String silo : PREBUILT) {
      for (Document document : store.getCollection(silo).find()) {
        revisions.put(
            silo + "/" + document.getString("_id").replaceFirst(".*:", ""),
            document.get("revision"));
      }
    }
    return revisions;
  }
}
