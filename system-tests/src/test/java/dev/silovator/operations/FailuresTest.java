package dev.silovator.operations;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.silovator.broker.Broker;
import dev.silovator.broker.Link;
import dev.silovator.gigs.Gigs;
import dev.silovator.harness.Deployment;
import dev.silovator.harness.Gates;
import dev.silovator.harness.Node;
import dev.silovator.operations.labels.Labels;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class FailuresTest {
  private static Deployment on;
  private static Node node;
  private static Operator operator;

  @BeforeAll
  static void start() {
    on = Labels.deploy();
    Damage.addArtists(on, 5);
    node = on.both(Operator.serving("silo.build.timeout=3s"));
    operator = Operator.of(node);
    operator.drain();
  }

  @AfterAll
  static void stop() {
    on.close();
  }

  @Test
  void aDocumentThatKeepsFailingBacksOffIsParkedHoldsUpNothingAndCanBeRetried() {
    List<Instant> attempts = new CopyOnWriteArrayList<>();
    Gates gates = node.bean(Gates.class);
    gates.onEach(
        1L,
        () -> {
          attempts.add(Instant.now());
          throw new IllegalStateException("out of ink");
        });

    Gigs.rename(on, 1, "Throws");

    Gigs.rename(on, 4, "Healthy");

    assertThat(operator.run(1, "status --wait 60").out()).contains("1 document parked");

    assertThat(on.stored(Labels.SILO, 4, "text")).isEqualTo("Healthy");
    assertThat(attempts).hasSize(5);
    assertThat(Duration.between(attempts.get(3), attempts.get(4)))
        .isGreaterThan(Duration.ofMillis(3900));
    assertThat(operator.run(1, "failed").out())
        .containsPattern("label/1 +parked after 5 attempts: .*out of ink");
    assertThat(operator.run(1, "explain label 1").out()).contains("parked", "out of ink");
    await().until(() -> node.bean(MeterRegistry.class).get("silo.parked").gauge().value() == 1);

    gates.clear();
    assertThat(operator.run(0, "retry label").out()).contains("Queued 1 document");

    operator.drain();
    assertThat(on.stored(Labels.SILO, 1, "text")).isEqualTo("Throws");
    operator.run(0, "audit");
  }

  @Test
  void aBuildThatHangsIsCutOffAndTriedAgain() {
    node.bean(Gates.class).holdNext(2L);
    long failures = node.count(Labels.SILO, "failures");

    Gigs.rename(on, 2, "Slow");
    operator.run(0, "status --wait 20");

    assertThat(node.count(Labels.SILO, "failures")).isEqualTo(failures + 1);
    assertThat(on.stored(Labels.SILO, 2, "text")).isEqualTo("Slow");
  }

  @Test
  void aDocumentTooLargeToStoreFailsWithItsSizeUntilItShrinks() {
    Gigs.rename(on, 3, "Endless");
    await()
        .atMost(Duration.ofSeconds(30))
        .untilAsserted(() ->
            assertThat(operator.run(1, "failed").out())
                .containsPattern("label/3 .*175000\\d\\d bytes"));

    Gigs.rename(on, 3, "Brief");

    await()
        .atMost(Duration.ofSeconds(30))
        .until(() -> "Brief".equals(on.stored(Labels.SILO, 3, "text")));
    operator.run(0, "failed");
  }

  @Test
  void aMalformedEventIsSetAsideAndReportedAndLaterOnesGoThrough() throws IOException {
    Broker broker = node.bean(Broker.class);
    try (Link link = broker.connect("test")) {
      link.channel()
          .basicPublish(
              broker.names().events(), "artist.update", null, "{\"format\": ".getBytes(UTF_8));
      await().until(() -> operator.run(0, "status --json").json().path("malformed").asInt() == 1);
    }
    Gigs.rename(on, 5, "Afterwards");
    operator.drain();

    assertThat(on.stored(Labels.SILO, 5, "text")).isEqualTo("Afterwards");
    assertThat(operator.run(1, "failed").out()).contains("Malformed event at offset");
    operator.run(0, "retry");
    operator.run(0, "failed");
  }
}
