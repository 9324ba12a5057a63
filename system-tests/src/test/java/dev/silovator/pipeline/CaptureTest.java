package dev.silovator.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.silovator.RowChange;
import dev.silovator.Silo;
import dev.silovator.SiloPosition;
import dev.silovator.gigs.Artist;
import dev.silovator.gigs.ArtistCard;
import dev.silovator.gigs.Concert;
import dev.silovator.gigs.Concerts;
import dev.silovator.gigs.Gigs;
import dev.silovator.gigs.Profile;
import dev.silovator.gigs.Venue;
import dev.silovator.gigs.VenueCard;
import dev.silovator.harness.Deployment;
import dev.silovator.harness.Node;
import dev.silovator.read.Counts;
import dev.silovator.servers.TestServers;
import jakarta.persistence.EntityManager;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.support.TransactionTemplate;

/** Whoever writes and however, the documents follow. No test here reads to prompt a build. */
@ParameterizedClass(name = "MySQL {0}")
@ValueSource(strings = {"9.6", "8.4"})
class CaptureTest {
  private static Deployment on;
  private static Node app;
  private static Node worker;

  @Parameter String version;

  private long artist;
  private long venue;
  private long concert;
  private long fan;

  @BeforeParameterizedClassInvocation
  static void start(String version) {
    on = Gigs.deploy(TestServers.shared(), version);
    app = on.app();
    worker = on.worker();
  }

  @AfterParameterizedClassInvocation
  static void stop() {
    on.close();
  }

  @BeforeEach
  void oneFanSawOneConcert() {
    artist = Gigs.add(on, "artist", "Low Tide");
    venue = Gigs.add(on, "venue", "The Cellar");
    concert = Gigs.concert(on, venue, artist);
    fan = Gigs.add(on, "fan", "Ada");
    Gigs.attend(on, concert, fan);
    worker.tester().awaitDrained();
  }

  @AfterEach
  void silosAgreeWithTheModel() {
    worker.tester().assertAgreesWithModel();
  }

  @Test
  void aNewRootGetsItsDocumentBeforeAnyRead() {
    assertThat(on.stored(ArtistCard.SILO, artist, "fans")).isEqualTo(List.of("Ada"));
    assertThat(on.stored(VenueCard.SILO, venue, "performers")).isEqualTo(List.of("Low Tide"));
    assertThat(app.count(ArtistCard.SILO, "model")).isZero();
    worker.tester().assertNoCoarseDependency();
  }

  @Test
  void aDeletedRootLosesItsDocument() {
    on.sql().update("delete from artist where id = ?", artist);
    await().until(() -> on.document(ArtistCard.SILO, artist) == null);
    await().until(() -> List.of().equals(on.stored(VenueCard.SILO, venue, "performers")));
  }

  @Test
  void movingAConcertByItsOwningSideChangesBothVenues() {
    long other = Gigs.add(on, "venue", "The Loft");
    inTransaction(entities ->
        entities.find(Concert.class, concert).venue = entities.getReference(Venue.class, other));
    assertThat(drained(VenueCard.SILO, venue, "concertIds")).isEqualTo(List.of());
    assertThat(drained(VenueCard.SILO, other, "concertIds")).isEqualTo(List.of(concert));
  }

  @Test
  void bulkAndPlainWritesAreFollowed() {
    inTransaction(entities ->
        entities
            .createQuery("update Artist a set a.name = 'Bulk' where a.id = " + artist)
            .executeUpdate());
    assertThat(drained(ArtistCard.SILO, artist, "name")).isEqualTo("Bulk");
    app.bean(JdbcTemplate.class).update("update artist set name = 'Template' where id = ?", artist);
    assertThat(drained(ArtistCard.SILO, artist, "name")).isEqualTo("Template");
    app.bean(Concerts.class).deleteAllInBatch();
    assertThat(drained(ArtistCard.SILO, artist, "concerts")).isEqualTo(0L);
  }

  @Test
  void droppingAnArtistFromALineUpChangesBothDocuments() {
    inTransaction(entities -> entities.find(Concert.class, concert).artists.clear());
    assertThat(drained(ArtistCard.SILO, artist, "concerts")).isEqualTo(0L);
    assertThat(drained(VenueCard.SILO, venue, "performers")).isEqualTo(List.of());
  }

  @Test
  void aReadColumnChangedAfterAnUnreadOneShows() {
    inTransaction(entities -> {
      entities
          .createNativeQuery("update artist set notes = 'unread' where id = " + artist)
          .executeUpdate();
      entities.flush();
      entities.find(Artist.class, artist).name = "High Tide";
    });
    assertThat(drained(ArtistCard.SILO, artist, "name")).isEqualTo("High Tide");
  }

  @Test
  void deletingAFanWhoseAttendancesCascadeLowersTheCounts() {
    on.sql().update("delete from fan where id = ?", fan);
    assertThat(drained(ArtistCard.SILO, artist, "fans")).isEqualTo(List.of());
  }

  @Test
  void deletingAConcertWhosePerformancesCascadeReachesItsArtists() {
    on.sql().update("delete from concert where id = ?", concert);
    assertThat(drained(ArtistCard.SILO, artist, "fans")).isEqualTo(List.of());
  }

  @Test
  void aRowThreeJoinsFromTheRootIsFollowed() {
    on.sql().update("update fan set name = '$Ada' where id = ?", fan);
    assertThat(drained(ArtistCard.SILO, artist, "fans")).isEqualTo(List.of("$Ada"));
  }

  @Test
  void aTextKeyFollowsTheCollation() {
    Silo<String, Profile> profiles = app.silo(String.class, Profile.class);
    assertThat(profiles.find("ECHO")).isEmpty();
    on.sql().update("update artist set slug = 'écho' where id = ?", artist);
    assertThat(drained(Profile.SILO, "écho", "name")).isEqualTo("Low Tide");
    app.bean(SiloPosition.class).readAtLeast(on.position());
    assertThat(profiles.get("ECHO")).isEqualTo(profiles.get("écho"));

    Gigs.rename(on, artist, "Echo Tide");
    assertThat(drained(Profile.SILO, "ECHO", "name")).isEqualTo("Echo Tide");
  }

  @Test
  void aRootThatMeetsItsConditionLaterGetsADocumentAndLosesItAgain() {
    String slug = "slug-" + artist;
    on.sql().update("update artist set slug = ?, listed = false where id = ?", slug, artist);
    assertThat(drained(Profile.SILO, slug, "name")).isNull();
    on.sql().update("update artist set listed = true where id = ?", artist);
    assertThat(drained(Profile.SILO, slug, "name")).isEqualTo("Low Tide");
    on.sql().update("update artist set slug = ? where id = ?", slug + "-new", artist);
    assertThat(drained(Profile.SILO, slug + "-new", "name")).isEqualTo("Low Tide");
    assertThat(on.document(Profile.SILO, slug)).isNull();
  }

  @Test
  void onlyTheDocumentsThatAChangeReachesAreBuilt() {
    long bystander = Gigs.add(on, "artist", "Bystander");
    Gigs.concert(on, venue, bystander);
    long second = Gigs.add(on, "fan", "Bo");
    on.sql()
        .update("update artist set slug = concat('of-', id) where id in (?, ?)", artist, bystander);

    assertThat(buildsAfter(() -> Gigs.attend(on, concert, second))).containsExactly(1L, 0L, 0L);
    assertThat(buildsAfter(() -> on.sql().update("update artist set notes = 'unread'")))
        .containsExactly(0L, 0L, 0L);
    assertThat(buildsAfter(() -> Gigs.rename(on, bystander, "Onlooker")))
        .containsExactly(1L, 1L, 1L);
  }

  @Test
  void aRollbackChangesNothing() {
    assertThat(
            buildsAfter(
                () -> on.sql().execute("begin; update artist set name = 'Never'; rollback")))
        .containsExactly(0L, 0L, 0L);
  }

  @Test
  void truncateIsFollowed() {
    on.sql().execute("truncate attendance");
    assertThat(drained(ArtistCard.SILO, artist, "fans")).isEqualTo(List.of());
  }

  @Test
  void changesAfterDdlAreFollowedPreciselyAgain() {
    on.sql().execute("alter table fan add column nickname varchar(20) first, add key (nickname)");
    on.sql().update("update fan set name = 'After' where id = ?", fan);
    assertThat(drained(ArtistCard.SILO, artist, "fans")).isEqualTo(List.of("After"));
    assertThat(buildsAfter(() -> on.sql().update("update fan set nickname = 'unread'")))
        .containsExactly(0L, 0L, 0L);
    on.sql().execute("alter table fan drop column nickname");
  }

  @Test
  void aTableSwappedByRenameIsFollowed() {
    on.sql()
        .execute(
            "create table spare like attendance; rename table attendance to kept, spare to attendance");
    assertThat(drained(ArtistCard.SILO, artist, "fans")).isEqualTo(List.of());
    on.sql().execute("drop table attendance; rename table kept to attendance");
    assertThat(drained(ArtistCard.SILO, artist, "fans")).isEqualTo(List.of("Ada"));
  }

  @Test
  void listenersHearOfCreateUpdateAndDelete() {
    long empty = Gigs.add(on, "venue", "Closed");
    Gigs.rename(on, artist, "Renamed");
    on.sql().update("delete from artist where id = ?", artist);
    on.sql().update("delete from venue where id = ?", empty);
    worker.tester().awaitDrained();

    Gigs.Heard heard = worker.bean(Gigs.Heard.class);
    assertThat(heard.artists)
        .filteredOn(change -> change.id() == artist)
        .containsExactly(
            new RowChange<>(RowChange.Kind.CREATE, artist, Set.of()),
            new RowChange<>(RowChange.Kind.UPDATE, artist, Set.of("name")),
            new RowChange<>(RowChange.Kind.DELETE, artist, Set.of()));
    assertThat(heard.deletedVenues).containsExactly(empty);
  }

  private static Object drained(String silo, Object key, String field) {
    worker.tester().awaitDrained();
    return on.stored(silo, key, field);
  }

  /** Returns how many artist, venue and profile documents the worker built for a write. */
  private static List<Long> buildsAfter(Runnable write) {
    List<String> silos = List.of(ArtistCard.SILO, VenueCard.SILO, Profile.SILO);
    worker.tester().awaitDrained();
    Map<String, Long> before = worker.bean(Counts.class).totals();
    write.run();
    worker.tester().awaitDrained();
    return silos.stream()
        .map(silo -> worker.count(silo, "builds") - before.get(silo + "/builds"))
        .toList();
  }

  private static void inTransaction(Consumer<EntityManager> work) {
    app.bean(TransactionTemplate.class)
        .executeWithoutResult(status -> work.accept(app.bean(EntityManager.class)));
  }
}
