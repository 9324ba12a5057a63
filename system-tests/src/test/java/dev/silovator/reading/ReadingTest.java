package dev.silovator.reading;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
import dev.silovator.Silo;
import dev.silovator.gigs.Artist;
import dev.silovator.gigs.ArtistCard;
import dev.silovator.gigs.FanDiary;
import dev.silovator.gigs.Gigs;
import dev.silovator.harness.Deployment;
import dev.silovator.harness.Gates;
import dev.silovator.harness.Node;
import dev.silovator.loop.Loop;
import dev.silovator.read.Counts;
import dev.silovator.store.Checkpoints;
import dev.silovator.worker.match.Matcher;
import jakarta.persistence.EntityManager;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionTemplate;

/** Reads beside a running worker. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ReadingTest {
  private final Deployment on = Gigs.deploy();
  private final Node app = on.app();
  private final Node other = on.app();
  private final Node worker = on.worker();
  private final Silo<Long, ArtistCard> cards = app.silo(Long.class, ArtistCard.class);
  private final Gates gates = app.bean(Gates.class);
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private long artist;

  @BeforeEach
  void anArtistIsStored() {
    artist = Gigs.add(on, "artist", "Old");
    worker.tester().awaitDrained();
  }

  @AfterEach
  void silosAgreeWithTheModel() {
    gates.clear();
    worker.bean(Gates.class).clear();
    worker.tester().assertAgreesWithModel();
  }

  @AfterAll
  void stop() {
    threads.shutdownNow();
    on.close();
  }

  @Test
  void theThreeTiersGiveEqualImmutablePresenters() {
    List<ArtistCard> read = new ArrayList<>();
    assertThat(sourceOf(() -> read.add(cards.get(artist)))).isEqualTo("store");
    awaitMemory(artist);
    assertThat(sourceOf(() -> read.add(cards.get(artist)))).isEqualTo("memory");
    cards.remove(artist);
    assertThat(sourceOf(() -> read.add(cards.get(artist)))).isEqualTo("model");

    assertThat(Set.copyOf(read)).hasSize(1);
    assertThat(read.get(0).popular()).isFalse();
    assertThatThrownBy(() -> read.get(2).fans().add("Intruder"))
        .isInstanceOf(UnsupportedOperationException.class);
    assertThat(on.stored(ArtistCard.SILO, artist, "name")).isEqualTo("Old");
  }

  @Test
  void memoryFollowsAChangeLongBeforeMaxStaleness() {
    awaitMemory(artist);
    Gigs.rename(on, artist, "New");
    await().atMost(Duration.ofSeconds(3)).until(() -> cards.get(artist).name().equals("New"));
    assertThat(gates.passes(artist)).isZero();
  }

  @Test
  void memoryFollowsADocumentThatAnotherInstanceReplacedBeforeItWasMarked() {
    awaitMemory(artist);
    Loop matcher = worker.bean(Matcher.class);
    matcher.stop();
    other.bean(JdbcTemplate.class).update("update artist set name = 'New' where id = ?", artist);
    assertThat(other.silo(Long.class, ArtistCard.class).get(artist).name()).isEqualTo("New");
    matcher.start();
    await().atMost(Duration.ofSeconds(4)).until(() -> cards.get(artist).name().equals("New"));
  }

  @Test
  void noSuchRootIsRememberedInMemoryUntilTheRootAppears() {
    long future = artist + 1_000_000;
    awaitMemory(future);
    assertThat(cards.find(future)).isEmpty();
    assertThat(on.document(ArtistCard.SILO, future)).isNull();

    on.sql().update("insert into artist (id, name) values (?, 'Arrived')", future);
    await().atMost(Duration.ofSeconds(3)).until(() -> cards.find(future).isPresent());
  }

  @Test
  void aWriterReadsItsOwnWriteAtOnce() {
    awaitMemory(artist);
    try (Gates.Gate held = worker.bean(Gates.class).holdNext(artist)) {
      app.bean(JdbcTemplate.class).update("update artist set name = 'Mine' where id = ?", artist);
      assertThat(cards.get(artist).name()).isEqualTo("Mine");
      held.open();
    }
  }

  @Test
  void aWriteElsewhereCostsTheWriterNoBuildOnceTheWorkerHasCaughtUp() {
    awaitMemory(artist);
    app.bean(JdbcTemplate.class).update("insert into fan (name) values ('Unrelated')");
    worker.tester().awaitDrained();
    long position = on.position();
    await().until(() -> app.bean(Checkpoints.class).latest().settled() >= position);

    assertThat(cards.get(artist).name()).isEqualTo("Old");
    assertThat(gates.passes(artist)).isZero();
  }

  @Test
  void othersGetThePreviousDocumentWhileTheNextIsBuilt() {
    awaitMemory(artist);
    try (Gates.Gate held = worker.bean(Gates.class).holdNext(artist)) {
      Gigs.rename(on, artist, "New");
      held.awaitReached();
      assertThat(other.silo(Long.class, ArtistCard.class).get(artist).name()).isEqualTo("Old");
      assertThat(other.bean(Gates.class).passes(artist)).isZero();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"update artist set name = 'New' where id = ?", "delete from artist where id = ?"})
  void aLateFillBringsBackNothingOld(String change) throws Exception {
    cards.remove(artist);
    try (Gates.Gate held = gates.holdNext(artist)) {
      Future<ArtistCard> late = threads.submit(() -> cards.get(artist));
      held.awaitReached();
      on.sql().update(change, artist);
      worker.tester().awaitDrained();
      long position = on.position();
      await()
          .until(() ->
              app.bean(Checkpoints.class).latest().matched() >= position
                  && other.bean(Checkpoints.class).latest().matched() >= position);
      held.open();
      assertThat(late.get().name()).isEqualTo("Old");
    }
    Optional<String> expected = change.startsWith("update") ? Optional.of("New") : Optional.empty();
    assertThat(cards.find(artist).map(ArtistCard::name)).isEqualTo(expected);
    assertThat(other.silo(Long.class, ArtistCard.class).find(artist).map(ArtistCard::name))
        .isEqualTo(expected);
    worker.tester().awaitDrained();
    assertThat(on.stored(ArtistCard.SILO, artist, "name")).isEqualTo(expected.orElse(null));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aTransactionSeesItsOwnChangeAndNobodyElseEverDoes(boolean throughJpa) {
    app.bean(TransactionTemplate.class)
        .executeWithoutResult(status -> {
          if (throughJpa) {
            app.bean(EntityManager.class).find(Artist.class, artist).name = "Uncommitted";
          } else {
            assertThat(app.bean(EntityManager.class).find(Artist.class, artist).name)
                .isEqualTo("Old");
            app.bean(JdbcTemplate.class)
                .update("update artist set name = 'Uncommitted'  where id = ?", artist);
          }
          assertThat(cards.get(artist).name()).isEqualTo("Uncommitted");
          assertThat(CompletableFuture.supplyAsync(() -> cards.get(artist), threads).join().name())
              .isEqualTo("Old");
          status.setRollbackOnly();
        });
    assertThat(cards.get(artist).name()).isEqualTo("Old");
    assertThat(on.stored(ArtistCard.SILO, artist, "name")).isEqualTo("Old");
  }

  @Test
  void aMissInsideAnOldSnapshotStoresNothingOld() {
    TransactionTemplate old = new TransactionTemplate(app.bean(PlatformTransactionManager.class));
    old.setIsolationLevel(TransactionDefinition.ISOLATION_REPEATABLE_READ);
    old.executeWithoutResult(status -> {
      assertThat(app.bean(EntityManager.class).find(Artist.class, artist).name).isEqualTo("Old");
      Gigs.rename(on, artist, "New");
      worker.tester().awaitDrained();
      cards.remove(artist);
      assertThat(cards.get(artist).name()).isEqualTo("New");
    });
    assertThat(on.stored(ArtistCard.SILO, artist, "name")).isEqualTo("New");
  }

  @Test
  void aThousandReadersOfOneColdKeyShareABuildWhileTheWorkerWritesIt() throws Exception {
    List<Future<ArtistCard>> readers = new ArrayList<>();
    long cold;
    CountDownLatch started = new CountDownLatch(1000);
    try (Gates.Gate workerHeld = worker.bean(Gates.class).holdNext(artist + 1);
        Gates.Gate appHeld = gates.holdNext(artist + 1)) {
      cold = Gigs.add(on, "artist", "Cold");
      workerHeld.awaitReached();
      for (int i = 0; i < 1000; i++) {
        readers.add(
            threads.submit(() -> {
              started.countDown();
              return cards.get(cold);
            }));
      }
      started.await();
      appHeld.awaitReached();
    }
    for (Future<ArtistCard> reader : readers) {
      assertThat(reader.get().name()).isEqualTo("Cold");
    }
    assertThat(gates.passes(cold)).isOne();
  }

  @Test
  void aThousandColdKeysQueueOnFourThreadsAndWritesGoOn() throws Exception {
    List<Long> ids = manyArtists(1000);
    on.store()
        .getCollection(ArtistCard.SILO)
        .deleteMany(Filters.in("fields.name", "Many " + artist));
    AtomicInteger building = new AtomicInteger();
    List<Future<ArtistCard>> readers = new ArrayList<>();
    try (Gates.Gate held = new Gates.Gate()) {
      ids.forEach(id ->
          gates.onEach(
              id,
              () -> {
                building.incrementAndGet();
                held.stop();
              }));
      ids.forEach(id -> readers.add(threads.submit(() -> cards.get(id))));
      await().until(() -> building.get() == 4);

      assertThat(app.bean(JdbcTemplate.class).update("insert into fan (name) values ('Meanwhile')"))
          .isOne();
      assertThat(building).hasValue(4);
    }
    for (Future<ArtistCard> reader : readers) {
      assertThat(reader.get().name()).isEqualTo("Many " + artist);
    }
  }

  @Test
  void findAllKeepsTheOrderAndAsksMongoDbOnce() {
    List<Long> ids = new ArrayList<>(manyArtists(50));
    Collections.shuffle(ids, new Random(1));
    awaitMemory(ids.get(7));
    List<Long> asked = new ArrayList<>(ids);
    asked.addAll(20, List.of(-1L, ids.get(0)));

    on.store().runCommand(new Document("profile", 2));
    Map<Long, ArtistCard> found = cards.findAll(asked);
    on.store().runCommand(new Document("profile", 0));

    assertThat(found.keySet()).containsExactlyElementsOf(ids);
    Bson byId =
        Filters.and(
            Filters.eq("command.find", ArtistCard.SILO),
            Filters.exists("command.filter._id"),
            Filters.exists("command.projection", false));
    assertThat(on.store().getCollection("system.profile").find(byId))
        .singleElement()
        .extracting(query -> query.get("nreturned"))
        .isEqualTo(49);
  }

  @Test
  void aPresenterThatThrowsIsNotCoveredByItsOldDocument() {
    awaitMemory(artist);
    for (Node node : List.of(app, worker)) {
      node.bean(Gates.class)
          .onEach(
              artist,
              () -> {
                throw new IllegalStateException("broken on purpose");
              });
    }
    app.bean(JdbcTemplate.class).update("update artist set name = 'New' where id = ?", artist);
    assertThatThrownBy(() -> cards.get(artist)).hasMessage("broken on purpose");

    long healthy = Gigs.add(on, "artist", "Healthy");
    await().until(() -> "Healthy".equals(on.stored(ArtistCard.SILO, healthy, "name")));
    await()
        .until(() ->
            String.valueOf(on.document(ArtistCard.SILO, artist).get("error"))
                .contains("broken on purpose"));
  }

  @Test
  void aDocumentThatLacksAFieldIsAMissAndIsReplaced() {
    on.store()
        .getCollection(ArtistCard.SILO)
        .updateOne(
            Filters.eq(on.document(ArtistCard.SILO, artist).get("_id")),
            Updates.unset("fields.concerts"));
    assertThat(sourceOf(() -> cards.get(artist))).isEqualTo("model");
    assertThat(on.stored(ArtistCard.SILO, artist, "concerts")).isEqualTo(0L);
  }

  @Test
  void aForcedReloadReachesTheMemoryOfEveryInstance() {
    awaitMemory(artist);
    on.sql()
        .execute(
            "set sql_log_bin = 0; update artist set name = 'Unlogged' where id = "
                + artist
                + "; set sql_log_bin = 1");
    assertThat(cards.get(artist).name()).isEqualTo("Old");

    assertThat(other.silo(Long.class, ArtistCard.class).generate(artist).orElseThrow().name())
        .isEqualTo("Unlogged");
    await().until(() -> cards.get(artist).name().equals("Unlogged"));
  }

  @Test
  void theSwitchSendsASilosReadsToTheModelAndBack() {
    worker.bean(Checkpoints.class).bypass(ArtistCard.SILO, true);
    await().until(() -> sourceOf(() -> cards.get(artist)).equals("bypass"));
    worker.bean(Checkpoints.class).bypass(ArtistCard.SILO, false);
    awaitMemory(artist);
  }

  @Test
  void anOnDemandDocumentStaysWhileItIsReadAndIsDroppedWhenIdle() {
    long fan = Gigs.add(on, "fan", "Ada");
    Gigs.attend(on, Gigs.concert(on, Gigs.add(on, "venue", "The Cellar")), fan);
    worker.tester().awaitDrained();
    Silo<FanDiary.Page, FanDiary> diaries = app.silo(FanDiary.Page.class, FanDiary.class);
    FanDiary.Page page = new FanDiary.Page(fan, 0);
    assertThat(on.document(FanDiary.SILO, fan + "/0")).isNull();
    assertThat(diaries.find(new FanDiary.Page(fan, 99))).isEmpty();

    await()
        .during(Duration.ofSeconds(5))
        .until(
            () -> diaries.find(page).isPresent() && on.document(FanDiary.SILO, fan + "/0") != null);
    assertThat(gates.passes(page)).isOne();
    await().until(() -> on.store().getCollection(FanDiary.SILO).countDocuments() == 0);
  }

  private List<Long> manyArtists(int count) {
    on.sql()
        .update(
            "insert into artist (name) values "
                + String.join(",", Collections.nCopies(count, "('Many " + artist + "')")));
    worker.tester().awaitDrained();
    return on.sql()
        .queryForList("select id from artist where name = ?", Long.class, "Many " + artist);
  }

  private void awaitMemory(long id) {
    await()
        .pollInterval(Duration.ofMillis(40))
        .until(() -> sourceOf(() -> cards.find(id)).equals("memory"));
  }

  private String sourceOf(Runnable read) {
    Map<String, Long> before = app.bean(Counts.class).totals();
    read.run();
    return Stream.of("memory", "store", "model", "stale", "bypass")
        .filter(source ->
            app.count(ArtistCard.SILO, source) > before.get(ArtistCard.SILO + "/" + source))
        .collect(Collectors.joining("+"));
  }
}
