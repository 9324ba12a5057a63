package dev.silovator.faults;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.silovator.SiloSource;
import dev.silovator.SiloUnavailableException;
import dev.silovator.gigs.ArtistCard;
import dev.silovator.gigs.Gigs;
import dev.silovator.gigs.VenueCard;
import dev.silovator.harness.Deployment;
import dev.silovator.harness.Node;
import dev.silovator.read.Callers;
import dev.silovator.read.Request;
import dev.silovator.servers.TestServers;
import java.sql.Connection;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.bson.Document;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.springframework.boot.health.contributor.HealthIndicator;

/**
 * Reads while MySQL cannot answer some or all statements. There is no worker, so each read after
 * {@code max-staleness} needs a build. The timeouts are well below {@code silo.build.timeout}.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(25)
class BlockedMySqlTest {
  private static final Duration MAX_STALENESS = ofMillis(200);

  private final Deployment deployment = Gigs.deploy();
  private final Proxy mysql = new Proxy(TestServers.shared().mysql().port());
  private final Node app =
      deployment.app(
          "silo.publish=false",
          "silo.max-staleness=" + MAX_STALENESS,
          "spring.datasource.url=" + mysql.in(deployment.property("spring.datasource.url")));

  @AfterAll
  void closeDeployment() {
    deployment.close();
    mysql.close();
  }

  @Test
  void lockedTableMakesOnlyItsReadersStale() throws Exception {
    List<Long> artistIds = Stream.generate(this::addBuiltArtist).limit(40).toList();
    long venueId = Gigs.add(deployment, "venue", "Hall");
    try (var executor = Executors.newVirtualThreadPerTaskExecutor();
        Connection transaction = deployment.dataSource().getConnection();
        Statement statement = transaction.createStatement()) {
      transaction.setAutoCommit(false);
      statement.execute("select * from attendance");
      executor.execute(() -> deployment.sql().execute("alter table attendance add note int"));
      await().until(this::isWaitingForMetadataLock);
      expireDocuments();

      List<CompletableFuture<SiloSource>> sources =
          artistIds.stream()
              .map(id -> CompletableFuture.supplyAsync(() -> readArtistSource(id), executor))
              .toList();

      // One lock wait for each of 40 builds on four threads would take 10 s.
      assertThat(sources)
          .allSatisfy(source ->
              assertThat(source).succeedsWithin(ofSeconds(5)).isEqualTo(SiloSource.STALE));
      assertThat(app.silo(Long.class, VenueCard.class).get(venueId).performers()).isEmpty();
      await().until(() -> getProblems().contains("attendance"));
    }
    await().until(() -> readArtistSource(artistIds.getFirst()) != SiloSource.STALE);
    await().until(() -> !getProblems().contains("attendance"));
  }

  @Test
  void tableThatIsBeingRestoredMakesItsReadersStale() {
    long artistId = addBuiltArtist();
    deployment.sql().execute("rename table attendance to attendance_backup");
    try {
      expireDocuments();
      assertThat(readArtistSource(artistId)).isEqualTo(SiloSource.STALE);
      assertThatThrownBy(() -> readArtistSource(Gigs.add(deployment, "artist", "New")))
          .isInstanceOf(SiloUnavailableException.class);
    } finally {
      deployment.sql().execute("rename table attendance_backup to attendance");
    }
  }

  @Test
  void frozenServerHoldsNoReaderForTheBuildTimeout() {
    long artistId = addBuiltArtist();
    long unbuiltId = Gigs.add(deployment, "artist", "Unbuilt");
    expireDocuments();
    mysql.stall();
    try {
      assertThatThrownBy(() -> readArtistSource(unbuiltId))
          .isInstanceOf(SiloUnavailableException.class);
      assertThat(CompletableFuture.supplyAsync(() -> readArtistSource(artistId)))
          .succeedsWithin(ofSeconds(2))
          .isEqualTo(SiloSource.STALE);
    } finally {
      mysql.mend();
    }
    Waits.patiently().until(() -> readArtistSource(artistId) != SiloSource.STALE);
  }

  @Test
  void writeThatMongoDbRejectsIsReportedAndDoesNotDisableTheStore() {
    addBuiltArtist();
    setValidator(new Document("absent", true));
    try {
      addBuiltArtist();
      assertThat(getProblems()).contains(ArtistCard.SILO, "failed validation");
      assertThatThrownBy(() -> app.silo(Long.class, ArtistCard.class).generate(addBuiltArtist()))
          .hasMessageContaining("failed validation");
    } finally {
      setValidator(new Document());
    }
    assertThat(deployment.document(ArtistCard.SILO, addBuiltArtist())).isNotNull();
    assertThat(getProblems()).doesNotContain("failed validation");
  }

  private void setValidator(Document validator) {
    deployment
        .store()
        .runCommand(new Document("collMod", ArtistCard.SILO).append("validator", validator));
  }

  private long addBuiltArtist() {
    long id = Gigs.add(deployment, "artist", "Moth");
    app.silo(Long.class, ArtistCard.class).get(id);
    return id;
  }

  private void expireDocuments() {
    Gigs.add(deployment, "fan", "Robin");
    Waits.lasting(MAX_STALENESS.multipliedBy(2));
  }

  private boolean isWaitingForMetadataLock() {
    return !deployment
        .sql()
        .queryForList(
            "select 1 from information_schema.processlist where db = database() and state like '%metadata lock'")
        .isEmpty();
  }

  private String getProblems() {
    return app.bean("siloHealthIndicator", HealthIndicator.class).health().getDetails().toString();
  }

  private SiloSource readArtistSource(long id) {
    try (Request request = app.bean(Callers.class).beginRequest()) {
      app.silo(Long.class, ArtistCard.class).get(id);
      return request.source().orElseThrow();
    }
  }
}
