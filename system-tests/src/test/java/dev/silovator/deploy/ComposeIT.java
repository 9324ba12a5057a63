package dev.silovator.deploy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Filters;
import dev.silovator.servers.Checkout;
import dev.silovator.servers.FreePorts;
import dev.silovator.servers.TestServers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.bson.Document;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs what docker-compose.yml describes without needing an engine: its server flags, its grants,
 * its scripts and both services' environments, with each container's address moved to loopback.
 */
@Timeout(300)
class ComposeIT {
  private static final Map<String, String> JARS =
      Map.of(
          "app", "app-service/target/app-service.jar",
          "worker", "silovator-worker/target/silovator-worker-exec.jar");

  private final ComposeFile compose = new ComposeFile();
  private final TestServers servers =
      TestServers.isolated(compose.list("mysql", "command"), compose.list("mongodb", "command"));
  private final Map<String, Integer> ports =
      Map.of("app", FreePorts.next(), "worker", FreePorts.next());
  private final List<Process> services = new ArrayList<>();

  @TempDir private Path secrets;
  @TempDir private Path logs;
  @TempDir private Path host;

  @AfterEach
  void stopEverything() {
    services.forEach(service -> service.destroyForcibly().onExit().join());
    servers.close();
  }

  @Test
  void aWriteThroughTheApiReachesMongoDb() throws Exception {
    // These two servers have their passwords already; the script generates the other secrets.
    Files.writeString(secrets.resolve("mongodb-password"), servers.mongodb().password());
    Files.writeString(secrets.resolve("rabbitmq-password"), servers.rabbitmq().password());
    Run.of(Run.script("docker/make-secrets", Map.of("SECRETS", secrets.toString()))).succeeds();
    createAccountAsTheImageDoes();
    start("app");
    start("worker");

    Api api = new Api("http://127.0.0.1:" + ports.get("app"), secret("admin-token"));
    long artist = api.create("artists", "{\"name\": \"Harbour Lights\"}");
    long venue = api.create("venues", "{\"name\": \"The Depot\", \"city\": \"Leeds\"}");
    long user = api.create("users", "{\"username\": \"robin\", \"name\": \"Robin\"}");
    long concert =
        api.create(
            "concerts",
            "{\"venueId\": %d, \"date\": \"2020-01-01\", \"artistIds\": [%d]}"
                .formatted(venue, artist));
    api.send("PUT", "/api/concerts/" + concert + "/attendances/" + user, "");

    try (MongoClient client = MongoClients.create(servers.mongodb().uri("silovator"))) {
      MongoCollection<Document> silo =
          client.getDatabase("silovator").getCollection("artist_attendance");
      await()
          .atMost(Duration.ofSeconds(60))
          .until(() -> silo.countDocuments(Filters.eq("fields.totalNumUsersSeenLive", 1)) == 1);
    }
    Run.of(entrypoint("app", "seed", "--artists", "3")).succeeds();
    assertThat(importThroughLauncher("Date,Artist,Venue\n2019-03-24,Moth,Corn Hall\n"))
        .contains("1 concert");
    Run.of(entrypoint("worker", "status", "--wait", "60")).succeeds();
    assertThat(Run.of(entrypoint("worker", "doctor")).succeeds()).doesNotContain("WARNING:");
    for (String service : JARS.keySet()) {
      assertThat(logs.resolve(service)).content().doesNotContain("WARNING:", "VM warning");
    }
  }

  /** Runs {@code ./silovator import} with a {@code docker} whose containers are local processes. */
  private String importThroughLauncher(String csv) throws IOException {
    Path docker =
        Files.writeString(
            host.resolve("docker"),
            """
            #!/usr/bin/env bash
            [[ " $* " == *" run "* ]] || { echo container; exit; }
            while [ "$1" != app ]; do
              [ "$1" != --env ] || export "$2"
              shift
            done
            "$ENTRYPOINT" "${@:2}"
            status=$?
            rm -r "$INPUT_DIRECTORY"
            exit $status
            """);
    assertThat(docker.toFile().setExecutable(true)).isTrue();
    Files.writeString(host.resolve("my history.csv"), csv);
    ProcessBuilder launcher = entrypoint("app").directory(host.toFile());
    Map<String, String> variables = launcher.environment();
    variables.put("ENTRYPOINT", launcher.command().getFirst());
    variables.put("SILOVATOR_HOME", host.resolve("no-state").toString());
    variables.merge("PATH", host.toString(), (path, directory) -> directory + ":" + path);
    String script = Checkout.root().resolve("silovator").toString();
    return Run.of(launcher.command(script, "import", "--user", "robin", "my history.csv"))
        .succeeds();
  }

  private void createAccountAsTheImageDoes() throws SQLException, IOException {
    Map<String, String> image = compose.environment("mysql");
    String user = image.get("MYSQL_USER");
    String database = image.get("MYSQL_DATABASE");
    String password = secret(Path.of(image.get("MYSQL_PASSWORD_FILE")).getFileName().toString());
    try (Connection root = servers.mysql().newDatabase("setup").dataSource().getConnection();
        Statement sql = root.createStatement()) {
      sql.execute("DROP USER IF EXISTS " + user);
      sql.execute("CREATE DATABASE IF NOT EXISTS " + database);
      sql.execute("CREATE USER " + user + " IDENTIFIED BY '" + password + "'");
      sql.execute("GRANT ALL ON " + database + ".* TO " + user);
      sql.execute(ComposeFile.read("docker/grants.sql"));
    }
  }

  private void start(String service) throws IOException {
    Path log = logs.resolve(service);
    Process process = entrypoint(service).redirectOutput(log.toFile()).start();
    services.add(process);
    ProcessBuilder check = Run.script("docker/healthy", Map.of(), ports.get(service).toString());
    await()
        .atMost(Duration.ofMinutes(2))
        .pollInterval(Duration.ofMillis(300))
        .untilAsserted(() -> {
          if (!process.isAlive()) {
            throw new IllegalStateException(service + " exited:\n" + Files.readString(log));
          }
          assertThat(Run.of(check).exitCode()).as("%s", Files.readString(log)).isZero();
        });
  }

  private ProcessBuilder entrypoint(String service, String... arguments) {
    Map<String, String> environment = compose.environment(service);
    Map<String, Integer> addresses =
        Map.of(
            "mysql:3306",
            servers.mysql().port(),
            "mongodb:27017",
            servers.mongodb().port(),
            "rabbitmq:5672",
            servers.rabbitmq().port(),
            "app:" + compose.environment("app").get("SERVER_PORT"),
            ports.get("app"),
            "worker:" + compose.environment("worker").get("SERVER_PORT"),
            ports.get("worker"));
    addresses.forEach((address, port) ->
        environment.replaceAll((name, value) -> value.replace(address, "127.0.0.1:" + port)));
    environment.put("SERVER_ADDRESS", "127.0.0.1");
    environment.put("SERVER_PORT", ports.get(service).toString());
    environment.put("SECRETS", secrets.toString());
    environment.put("JAR", Checkout.root().resolve(JARS.get(service)).toString());
    environment.put("JAVA_OPTS", "-XX:TieredStopAtLevel=1");
    return Run.script("docker/entrypoint", environment, arguments);
  }

  private String secret(String name) throws IOException {
    return Files.readString(secrets.resolve(name));
  }
}
