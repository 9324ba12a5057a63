package dev.silovator.faults;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.mongodb.client.model.Filters;
import dev.silovator.gigs.ArtistCard;
import dev.silovator.gigs.Gigs;
import dev.silovator.harness.Deployment;
import dev.silovator.harness.Node;
import dev.silovator.servers.TestServers;
import dev.silovator.store.Checkpoints;
import java.util.concurrent.CompletableFuture;
import org.bson.Document;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.springframework.boot.health.contributor.HealthIndicator;

/** Conditions that look like lost events or a restore, and are neither. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class PipelineStallTest {
  private final TestServers servers = TestServers.isolated();
  private final Deployment deployment = Gigs.deploy(servers, "9.6");
  private final Proxy mysql = new Proxy(servers.mysql().port());

  @AfterAll
  void closeDeployment() {
    deployment.close();
    mysql.close();
    servers.close();
  }

  @Test
  void transactionThatTakesLongerToArriveThanTheSilenceTimeoutIsMatched() {
    long artistId = Gigs.add(deployment, "artist", "Before");
    try (Node _ =
        deployment.both(
            "spring.datasource.url=" + mysql.in(deployment.property("spring.datasource.url")))) {
      awaitStoredName(artistId, "Before");
      mysql.limitBandwidth(1_000_000);
      deployment
          .sql()
          .execute(
              """
              begin; update artist set name = 'After' where id = %d;
              insert into artist (name, notes) values ('Large', repeat('x', 5000000)); commit\
              """
                  .formatted(artistId));
      awaitStoredName(artistId, "After");
    }
  }

  @Test
  void commitThatWaitsForAReplicaIsReportedAndEndsNoEpoch() {
    long artistId = Gigs.add(deployment, "artist", "Before");
    try (Node node = deployment.both()) {
      awaitStoredName(artistId, "Before");
      long epoch = node.bean(Checkpoints.class).current().epoch();
      deployment
          .sql()
          .execute(
              """
              install plugin rpl_semi_sync_source soname 'semisync_source.so';
              set global rpl_semi_sync_source_timeout = 60000, rpl_semi_sync_source_enabled = on\
              """);
      CompletableFuture<Void> commit =
          CompletableFuture.runAsync(() -> Gigs.rename(deployment, artistId, "After"));
      try {
        await().atMost(ofSeconds(20)).until(() -> getProblems(node).contains("semi-synchronous"));
        assertThat(commit).isNotDone();
      } finally {
        deployment.sql().execute("set global rpl_semi_sync_source_enabled = off");
      }
      awaitStoredName(artistId, "After");
      assertThat(node.bean(Checkpoints.class).current().epoch()).isEqualTo(epoch);
    }
  }

  @Test
  void matcherSkipsANodeThatCannotServeTheStream() {
    try (Proxy newNode = new Proxy(servers.rabbitmq().port())) {
      newNode.rejectRequestsContaining("x-stream-offset");
      String uri = servers.rabbitmq().uri();
      long artistId = Gigs.add(deployment, "artist", "Before");
      try (Node _ = deployment.both("spring.rabbitmq.addresses=" + newNode.in(uri) + "," + uri)) {
        awaitStoredName(artistId, "Before");
        Gigs.rename(deployment, artistId, "After");
        awaitStoredName(artistId, "After");
      }
    }
  }

  @Test
  void checkpointIsReadWithMajorityConcern() {
    try (Node node = deployment.app("silo.publish=false")) {
      deployment.store().runCommand(new Document("profile", 2));
      node.bean(Checkpoints.class).current();
      deployment.store().runCommand(new Document("profile", 0));
    }
    assertThat(
            deployment
                .store()
                .getCollection("system.profile")
                .find(Filters.eq("command.find", deployment.property("silo.name") + ".checkpoint")))
        .isNotEmpty()
        .allSatisfy(read ->
            assertThat(read.get("command", Document.class))
                .containsEntry("readConcern", new Document("level", "majority")));
  }

  private void awaitStoredName(long artistId, String name) {
    await()
        .atMost(ofSeconds(30))
        .until(() -> name.equals(deployment.stored(ArtistCard.SILO, artistId, "name")));
  }

  private static String getProblems(Node node) {
    return node.bean("siloHealthIndicator", HealthIndicator.class).health().getDetails().toString();
  }
}
