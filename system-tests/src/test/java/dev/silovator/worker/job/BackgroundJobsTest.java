package dev.silovator.worker.job;

import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Updates.set;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.mongodb.client.MongoCollection;
import dev.silovator.gigs.ArtistCard;
import dev.silovator.gigs.FanDiary;
import dev.silovator.gigs.Gigs;
import dev.silovator.harness.Deployment;
import dev.silovator.harness.Node;
import dev.silovator.store.Store;
import java.time.Duration;
import java.util.List;
import org.bson.Document;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.springframework.boot.health.contributor.HealthIndicator;

/** The background auditor and the health of jobs. The auditor's first pass outlasts the tests. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class BackgroundJobsTest {
  private static final long ARTIST_COUNT = 300;
  private static final Duration TIMEOUT = Duration.ofSeconds(20);
  private static Deployment deployment;
  private static Node node;
  private static MongoCollection<Document> jobs;

  @BeforeAll
  static void startNode() {
    deployment = Gigs.deploy();
    deployment
        .sql()
        .update(
            "insert into artist (name) with recursive n (i) as (select 1 union all select i + 1 from n where i < ?) select 'Act' from n",
            ARTIST_COUNT);
    node = deployment.both("silo.worker.audit-rate=2");
    node.tester().awaitDrained();
    jobs = node.bean(Store.class).state("jobs");
  }

  @AfterAll
  static void stopNode() {
    deployment.close();
  }

  @Test
  @Order(1)
  void auditorStartsWithoutDelay() {
    await().atMost(TIMEOUT).until(() -> node.bean(Jobs.class).get("auditor").done() > 0);
  }

  @Test
  @Order(2)
  void auditorChecksDocumentsThatAreReadFirst() {
    for (long artist : List.of(ARTIST_COUNT - 1, ARTIST_COUNT)) {
      deployment
          .store()
          .getCollection(ArtistCard.SILO)
          .updateOne(
              eq(deployment.document(ArtistCard.SILO, artist).get("_id")),
              set("fields.name", "Wrong"));
    }
    assertThat(readName(ARTIST_COUNT)).isEqualTo("Wrong");

    await().atMost(TIMEOUT).until(() -> readName(ARTIST_COUNT).equals("Act"));
    assertThat(deployment.stored(ArtistCard.SILO, ARTIST_COUNT - 1, "name")).isEqualTo("Wrong");
  }

  @Test
  @Order(3)
  void failedAuditorShowsInHealth() {
    await()
        .atMost(TIMEOUT)
        .untilAsserted(() -> {
          jobs.updateOne(eq("auditor"), set("cursor", "no key"));
          assertThat(getHealth()).contains("DEGRADED", "auditor", "no key");
        });
    jobs.deleteOne(eq("auditor"));
    await().atMost(TIMEOUT).until(() -> !getHealth().contains("auditor"));
  }

  @Test
  void failingRunnerShowsInHealth() {
    jobs.insertOne(
        new Document("_id", "invalid").append("state", "RUNNING").append("kind", "UNKNOWN"));
    try {
      await()
          .atMost(TIMEOUT)
          .untilAsserted(() -> assertThat(getHealth()).contains("Running jobs", "UNKNOWN"));
    } finally {
      jobs.deleteOne(eq("invalid"));
    }
  }

  @Test
  void coarseDependencyCheckFailsForSiloWithoutDocuments() {
    assertThatThrownBy(() -> node.tester().assertNoCoarseDependency(ArtistCard.SILO, FanDiary.SILO))
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll(FanDiary.SILO, "no documents")
        .hasMessageNotContaining(ArtistCard.SILO);
  }

  private static String readName(long artist) {
    return node.silo(Long.class, ArtistCard.class).get(artist).name();
  }

  private static String getHealth() {
    return node.bean("siloHealthIndicator", HealthIndicator.class).health().toString();
  }
}
