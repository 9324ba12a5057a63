package dev.silovator.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.mongodb.client.model.Updates;
import dev.silovator.harness.Deployment;
import dev.silovator.harness.Node;
import dev.silovator.operations.labels.Labels;
import dev.silovator.worker.job.Job;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.bson.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.SpringApplication;

class KilledWorkerTest {
  private static final int ARTISTS = 1000;

  @Test
  void aRebuildAndItsCommandOutliveAKilledWorker(@TempDir Path folder) throws Exception {
    try (Deployment on = Labels.deploy()) {
      Damage.addArtists(on, ARTISTS);
      int port;
      try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
        port = free.getLocalPort();
      }
      String[] settings =
          Operator.serving("server.port=" + port, "server.address=127.0.0.1", "silo.release=1");
      Operator operator = Operator.at("http://127.0.0.1:" + port);
      try (Node filler = on.both("silo.release=1")) {
        filler.tester().awaitDrained();
      }
      on.store()
          .getCollection(Labels.SILO)
          .updateMany(new Document(), Updates.set("fields.text", "Tampered"));

      Process doomed = spawn(on, settings, folder.resolve("worker.log"));
      CompletableFuture<Job> rebuild;
      try {
        operator.drain();
        rebuild = CompletableFuture.supplyAsync(() -> operator.job(0, "rebuild"));
        // One chunk hangs, and is still out when its worker dies.
        await()
            .atMost(Duration.ofSeconds(25))
            .until(
                () -> operator.run(0, "jobs --json").json().path(0).path("done").asLong(0) == 750);
      } finally {
        doomed.destroyForcibly().waitFor();
      }
      Node heir = on.both(settings);

      assertThat(rebuild.get(60, TimeUnit.SECONDS).counts())
          .isEqualTo(Map.of("generated", (long) ARTISTS));
      assertThat(heir.count(Labels.SILO, "builds")).isEqualTo(250);
      operator.run(0, "audit");
    }
  }

  private static Process spawn(Deployment on, String[] settings, Path log) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xmx256m",
                "-cp",
                System.getProperty("java.class.path"),
                SpringApplication.class.getName(),
                "--spring.main.sources=" + Labels.class.getName(),
                "--label.hang=300"));
    Stream.of(settings).forEach(setting -> command.add("--" + setting));
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
    builder.environment().putAll(Operator.serversOf(on));
    return builder.start();
  }
}
