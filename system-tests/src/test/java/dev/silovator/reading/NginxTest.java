package dev.silovator.reading;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.silovator.gigs.Gigs;
import dev.silovator.harness.Deployment;
import dev.silovator.harness.Gates;
import dev.silovator.harness.Node;
import dev.silovator.servers.Checkout;
import dev.silovator.servers.FreePorts;
import dev.silovator.servers.Programs;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the recipe of the manual in a real nginx, from the PATH or else from the launcher. */
class NginxTest {

  private final int port = FreePorts.next();

  @Test
  void keepsServingWhileItRefreshesAndLetsWritersAndUsersThrough(@TempDir Path folder)
      throws Exception {
    try (Deployment on = Gigs.deploy()) {
      Node app =
          on.app(
              "spring.main.web-application-type=servlet",
              "silo.max-staleness=100ms",
              "input-pages=true");
      long artist = Gigs.add(on, "artist", "Old");
      String path = "/artists/" + artist;
      Process nginx = start(folder, app.url("").getPort());
      try {
        await().ignoreExceptions().until(() -> cacheStatus(get(path)).equals("HIT"));
        assertThat(cacheStatus(get(path, "Authorization", "Bearer any"))).isEqualTo("BYPASS");
        assertThat(cacheStatus(get(path, "Cookie", "JSESSIONID=any"))).isEqualTo("BYPASS");
        assertThat(cacheStatus(get("/renders")))
            .isEqualTo(cacheStatus(get("/renders")))
            .isEqualTo("MISS");

        String translated = "/inputs/" + Gigs.add(on, "artist", "Translated") + "/locale";
        await().until(() -> cacheStatus(get(translated, "Accept-Language", "fr")).equals("HIT"));
        assertThat(get(translated, "Accept-Language", "de").body()).isEqualTo("de");

        int built = app.bean(Gates.class).passes(artist);
        try (Gates.Gate building = app.bean(Gates.class).holdNext(artist)) {
          Gigs.rename(on, artist, "New");
          await()
              .until(() ->
                  cacheStatus(get(path)).equals("UPDATING")
                      && app.bean(Gates.class).passes(artist) > built);
          building.awaitReached();
          assertThat(get(path).body()).contains("Old");
        }
        assertThat(get(path, "Cookie", "Silo-Position=" + on.position()).body()).contains("New");
        await().until(() -> get(path).body().contains("New"));

        app.close();
        await().until(() -> cacheStatus(get(path)).matches("STALE|UPDATING"));
        assertThat(get(path).body()).contains("New");
      } finally {
        nginx.destroy();
        nginx.waitFor();
      }
    }
  }

  private Process start(Path folder, int appPort) throws IOException, InterruptedException {
    String recipe =
        Files.readString(Checkout.root().resolve("docs/nginx.conf"))
            .replace("/var/cache/nginx/silovator", folder.resolve("cache").toString())
            .replace("127.0.0.1:8080", "127.0.0.1:" + appPort)
            .replace("listen 80;", "listen 127.0.0.1:" + port + ";");
    String temporary =
        Stream.of("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
            .map(kind -> kind + "_temp_path " + folder.resolve(kind) + ";")
            .collect(Collectors.joining());
    Path configuration =
        Files.writeString(
            folder.resolve("nginx.conf"),
            "daemon off; master_process off; pid "
                + folder.resolve("pid")
                + "; events {} http { access_log off; "
                + temporary
                + "\n"
                + recipe
                + "}");
    return new ProcessBuilder(
            Programs.find("nginx").getPath(),
            "-e",
            folder.resolve("error.log").toString(),
            "-c",
            configuration.toString())
        .redirectErrorStream(true)
        .redirectOutput(folder.resolve("out").toFile())
        .start();
  }

  private HttpResponse<String> get(String path, String... headers)
      throws IOException, InterruptedException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
            .timeout(Duration.ofSeconds(5));
    // A new connection each time, since the one that prompts a refresh is held until it ends.
    return HttpClient.newBuilder()
        .version(HttpClient.Version.HTTP_1_1)
        .build()
        .send(
            (headers.length == 0 ? request : request.headers(headers)).build(),
            HttpResponse.BodyHandlers.ofString());
  }

  private static String cacheStatus(HttpResponse<String> response) {
    return response.headers().firstValue("X-Cache").orElse("");
  }
}
