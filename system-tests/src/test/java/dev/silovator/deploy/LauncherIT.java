package dev.silovator.deploy;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.model.Filters;
import dev.silovator.servers.FreePorts;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(400)
class LauncherIT {
  private static final Pattern EXPORT = Pattern.compile("export (\\w+)='(.*)'");

  private Map<String, String> settings;
  private Path home;

  @BeforeEach
  void chooseAnAwkwardHome(@TempDir Path folder) throws IOException {
    // It has spaces, and is longer than the path of a Unix socket may be.
    home = Files.createDirectory(folder.resolve("state folder " + "x".repeat(110)));
    settings =
        Map.of(
            "SILOVATOR_HOME", home.toString(),
            "SILOVATOR_SKIP_BUILD", "1",
            "APP_PORT", String.valueOf(FreePorts.next()),
            "WORKER_PORT", String.valueOf(FreePorts.next()),
            "JAVA_OPTS", "-XX:TieredStopAtLevel=1");
  }

  @AfterEach
  void removeEverything() {
    silovator("down").succeeds();
    Run.of(Run.script("scripts/servers", settings, "guard")).succeeds();
  }

  @Test
  void theSiteComesUpSurvivesAKillAndKeepsItsData() throws Exception {
    assertThat(silovator("up").succeeds()).contains("http://127.0.0.1:" + settings.get("APP_PORT"));
    Map<String, String> env = env();
    assertThat(env)
        .containsOnlyKeys("APP_URL", "WORKER_URL", "ADMIN_TOKEN", "MONGODB_URI", "AMQP_URI");
    assertThat(Files.getPosixFilePermissions(home.resolve("secrets")))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    String demoArtists = sql("SELECT COUNT(*) FROM artist");
    assertThat(Integer.parseInt(demoArtists)).isPositive();

    List<ProcessHandle> first = processes();
    silovator("up").succeeds();
    assertThat(processes()).hasSizeGreaterThanOrEqualTo(2).hasSameElementsAs(first);
    assertThat(sql("SELECT COUNT(*) FROM artist")).isEqualTo(demoArtists);

    silovator("kill", "worker").succeeds();
    assertThat(processes()).hasSize(first.size() - 1);
    String id = sql("INSERT INTO artist (name) VALUES ('Åska'); SELECT LAST_INSERT_ID()");
    silovator("start", "worker").succeeds();
    silovator("status", "--wait", "60").succeeds();
    try (MongoClient client = MongoClients.create(env.get("MONGODB_URI"))) {
      assertThat(
              client
                  .getDatabase("silovator")
                  .getCollection("artist_attendance")
                  .countDocuments(Filters.regex("_id", ":" + id + "$")))
          .isOne();
    }

    assertFrozenMySqlHoldsNoRequest(env, id);

    List<ProcessHandle> last = processes();
    silovator("down").succeeds();
    // A process that has exited, but that init has not collected yet, has no command.
    assertThat(last)
        .noneMatch(process -> process.isAlive() && process.info().command().isPresent());
    assertThat(silovator("sql").fails()).contains("MySQL is not running");

    silovator("up").succeeds();
    assertThat(env()).isEqualTo(env);
    Api api = new Api(env.get("APP_URL"), env.get("ADMIN_TOKEN"));
    assertThat(api.send("GET", "/api/artists/" + id, "").required("name").asString())
        .isEqualTo("Åska");
  }

  @Test
  void aRecordedIdThatNowBelongsToAnotherProgramIsNotSignalled() throws IOException {
    silovator("start", "mongodb").succeeds();
    Process stranger = new ProcessBuilder("cat").start();
    try {
      Files.writeString(home.resolve("run/app.pid"), stranger.pid() + " an-earlier-start\n");
      silovator("kill", "app").succeeds();
      silovator("down").succeeds();
      assertThat(stranger.isAlive()).isTrue();
    } finally {
      stranger.destroy();
    }
  }

  @Test
  void mistakesAreNamed() {
    assertThat(silovator("launch").fails()).contains("no command 'launch'");
    assertThat(silovator("stop", "redis").fails()).contains("not redis");
    assertThat(silovator("up", "--emtpy").fails()).contains("--emtpy");
    ProcessBuilder up = command("up");
    up.environment().put("APP_PORT", "http");
    assertThat(Run.of(up).fails()).contains("APP_PORT is http");
  }

  @Test
  void rejectsAnOlderJdk(@TempDir Path javaHome) throws IOException {
    Path java = Files.createDirectory(javaHome.resolve("bin")).resolve("java");
    Files.writeString(java, "#!/bin/sh\necho 'openjdk full version \"21.0.9+10\"' >&2\n");
    assertThat(java.toFile().setExecutable(true)).isTrue();
    ProcessBuilder up = command("up");
    up.environment().put("JAVA_HOME", javaHome.toString());

    assertThat(Run.of(up).fails()).contains("is version 21.0.9+10", "Install JDK 25 or later");
  }

  private void assertFrozenMySqlHoldsNoRequest(Map<String, String> env, String artistId)
      throws IOException {
    String page = env.get("APP_URL") + "/artists/" + artistId;
    String identity = Files.readString(home.resolve("run/mysql.pid"));
    String pid = identity.substring(0, identity.indexOf(' '));
    try (HttpClient http = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build()) {
      assertThat(requestStatus(http, page).join()).isEqualTo(200);
      Run.of(new ProcessBuilder("sh", "-c", "kill -STOP " + pid)).succeeds();
      try {
        List<CompletableFuture<Integer>> searches =
            Stream.generate(() -> requestStatus(http, env.get("APP_URL") + "/search?q=moth"))
                .limit(250)
                .toList();
        CompletableFuture<Integer> health =
            requestStatus(http, env.get("WORKER_URL") + "/actuator/health");

        assertThat(requestStatus(http, page).join()).isEqualTo(200);
        assertThat(searches).as("searches that ended before the page").noneMatch(Future::isDone);
        assertThat(health.join()).isEqualTo(503);
        assertThat(searches.stream().map(CompletableFuture::join)).containsOnly(503);
      } finally {
        Run.of(new ProcessBuilder("sh", "-c", "kill -CONT " + pid)).succeeds();
      }
    }
  }

  private static CompletableFuture<Integer> requestStatus(HttpClient http, String url) {
    return http.sendAsync(
            HttpRequest.newBuilder(URI.create(url)).timeout(Duration.ofSeconds(30)).build(),
            HttpResponse.BodyHandlers.discarding())
        .thenApply(HttpResponse::statusCode);
  }

  private Map<String, String> env() {
    return EXPORT
        .matcher(silovator("env").succeeds())
        .results()
        .collect(toMap(line -> line.group(1), line -> line.group(2)));
  }

  private String sql(String statements) {
    return Run.of(command("sql", "--skip-column-names"), statements).succeeds().strip();
  }

  private List<ProcessHandle> processes() throws IOException {
    List<ProcessHandle> processes = new ArrayList<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(home.resolve("run"), "*.pid")) {
      for (Path file : files) {
        String identity = Files.readString(file);
        long pid = Long.parseLong(identity.substring(0, identity.indexOf(' ')));
        processes.add(ProcessHandle.of(pid).orElseThrow());
      }
    }
    return processes;
  }

  private Run silovator(String... arguments) {
    return Run.of(command(arguments));
  }

  private ProcessBuilder command(String... arguments) {
    return Run.script("silovator", settings, arguments);
  }
}
