package dev.silovator.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.silovator.Silo;
import dev.silovator.gigs.ArtistCard;
import dev.silovator.gigs.Gigs;
import dev.silovator.harness.Deployment;
import dev.silovator.harness.Node;
import dev.silovator.loop.Loop;
import dev.silovator.publish.Publisher;
import dev.silovator.worker.match.Matcher;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;

/**
 * The commands, against a worker inside an application with JSON settings and advice of its own.
 */
class CommandLineTest {
  private static Deployment on;
  private static Node node;
  private static Operator operator;

  @RestControllerAdvice
  static class HostAdvice {
    @ExceptionHandler
    String hideEverything(Exception ignored) {
      return "all is well";
    }
  }

  @BeforeAll
  static void start() {
    on = Gigs.deploy();
    Damage.addArtists(on, 3);
    node =
        on.both(
            Operator.serving(
                "spring.jackson.property-naming-strategy=SNAKE_CASE",
                "server.servlet.context-path=/shop",
                "spring.main.sources=" + HostAdvice.class.getName()));
    operator = Operator.at(node.url("/shop").toString());
    operator.drain();
  }

  @AfterAll
  static void stop() {
    on.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          rebuild nothing            | The silos are: artist_card
          rebuild --rate -1          | rate is -1
          replay --from yesterday    | neither a position
          explain artist_card x      | not a key
          explain artist_card        | give a key
          status --wait -1           | use 0 or more
          jobs pause                 | needs a job's ID
          jobs cancel 0000           | There is no job 0000
          switch artist_card maybe   | Invalid value
          frobnicate                 | Unmatched argument
          """)
  void misuseExitsWith2AndNamesTheCause(String command, String message) {
    assertThat(operator.run(2, command).err()).contains(message);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "status", "rebuild", "replay", "audit", "explain", "tail", "doctor", "jobs", "failed",
        "retry", "switch"
      })
  void everyCommandHasHelp(String command) {
    assertThat(operator.run(0, command + " --help").out())
        .contains("silovator " + command, "--json");
  }

  @Test
  void aWrongTokenOrAnAbsentWorkerExitsWith2() throws IOException {
    assertThat(operator.with("ADMIN_TOKEN", "guess").run(2, "rebuild").err())
        .contains("refused the token");
    operator.with("ADMIN_TOKEN", "").run(2, "status --wait 60");
    try (Socket notListening = new Socket()) {
      notListening.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      assertThat(
              Operator.at("http://127.0.0.1:" + notListening.getLocalPort())
                  .run(2, "status --wait 1")
                  .err())
          .contains("does not answer");
    }
  }

  @Test
  void statusNamesTheStageThatIsStalled() {
    Map.<String, Class<? extends Loop>>of("publisher", Publisher.class, "matcher", Matcher.class)
        .forEach((stage, type) -> {
          Loop loop = node.bean(type);
          loop.stop();
          try {
            Gigs.rename(on, 1, "No " + stage);
            assertThat(operator.run(1, "status --wait 1").err()).contains("Stalled at " + stage);
            operator.run(1, "status");
          } finally {
            loop.start();
          }
          operator.drain();
          assertThat(on.stored(ArtistCard.SILO, 1, "name")).isEqualTo("No " + stage);
        });
  }

  @Test
  void explainGivesTheDependenciesAndTheLastChange() {
    Gigs.rename(on, 2, "Explained");
    operator.drain();

    assertThat(operator.run(0, "explain artist_card 2").out())
        .contains(
            "current", "Last refreshed by update of artist", "performance whose artist_id is 2");
    assertThat(operator.run(1, "explain artist_card 404").out()).contains("no root");
  }

  @Test
  void tailPrintsEventsAsTheyHappen() {
    CompletableFuture<Operator.Result> tail =
        CompletableFuture.supplyAsync(() -> operator.run(0, "tail --table artist --count 1"));

    await()
        .until(() -> {
          Gigs.add(on, "fan", "Unwatched");
          Gigs.rename(on, 3, UUID.randomUUID().toString());
          return tail.isDone();
        });

    assertThat(tail.join().out()).contains("artist.update  id=3  changed: name").hasLineCount(1);
  }

  @Test
  void aSiloThatIsSwitchedOffIsReadFromTheModel() {
    Silo<Long, ArtistCard> cards = node.silo(Long.class, ArtistCard.class);
    operator.run(0, "switch artist_card off");
    assertThat(operator.run(0, "status").out()).contains("artist_card (off)");
    await().until(() -> cards.find(2L).isPresent() && node.count(ArtistCard.SILO, "bypass") > 0);

    operator.run(0, "switch artist_card on");
    await()
        .until(() -> {
          long before = node.count(ArtistCard.SILO, "bypass");
          return cards.find(2L).isPresent() && node.count(ArtistCard.SILO, "bypass") == before;
        });
  }

  @Test
  void doctorPrintsTheFixForEachFaultAndNoPassword() {
    Map<String, String> variables = new HashMap<>(Operator.serversOf(on));
    variables.putAll(operator.environment());
    Operator doctor = new Operator(variables);
    assertThat(doctor.run(0, "doctor").out()).doesNotContain("Fix:");

    String user = on.property("silo.name");
    on.sql()
        .execute(
            "create user %1$s identified by 'sesame'; grant select on %2$s.* to %1$s"
                .formatted(user, on.sql().queryForObject("select database()", String.class)));
    String out =
        doctor
            .with("SPRING_DATASOURCE_USERNAME", user)
            .with("SPRING_DATASOURCE_PASSWORD", "sesame")
            .with("SPRING_MONGODB_URI", "mongo:sesame")
            .with(
                "SPRING_RABBITMQ_ADDRESSES",
                on.property("spring.rabbitmq.addresses").replaceFirst("//.*@", "//nobody:sesame@"))
            .run(1, "doctor")
            .out();

    assertThat(out)
        .contains(
            "Fix: GRANT REPLICATION SLAVE",
            "Fix: Set SPRING_MONGODB_URI",
            "Fix: Correct the account and virtual host")
        .doesNotContain("sesame");
  }
}
