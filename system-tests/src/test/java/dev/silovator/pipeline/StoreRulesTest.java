package dev.silovator.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.mongodb.client.model.Updates;
import dev.silovator.build.Builder;
import dev.silovator.build.Built;
import dev.silovator.definition.Definition;
import dev.silovator.definition.Definitions;
import dev.silovator.gigs.ArtistCard;
import dev.silovator.gigs.FanDiary;
import dev.silovator.gigs.Gigs;
import dev.silovator.gigs.VenueCard;
import dev.silovator.harness.Deployment;
import dev.silovator.harness.Gates;
import dev.silovator.harness.Node;
import dev.silovator.store.Across;
import dev.silovator.store.Checkpoint;
import dev.silovator.store.Checkpoints;
import dev.silovator.store.Documents;
import dev.silovator.store.Draft;
import dev.silovator.store.Marks;
import dev.silovator.store.Store;
import dev.silovator.store.Stored;
import dev.silovator.store.Term;
import java.time.Instant;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.bson.Document;
import org.bson.RawBsonDocument;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/**
 * The six rules that keep documents right. Each test forces the race that its rule settles, and
 * leaves a wrong document behind if the rule is taken out.
 */
class StoreRulesTest {
  private final Deployment on = Gigs.deploy();
  private final long artist = Gigs.add(on, "artist", "Old");

  @AfterEach
  void stop() {
    on.close();
  }

  @Test
  void rule1ADocumentIncludesEveryCommitUpToItsPosition() {
    Node app =
        on.app(
            "spring.datasource.url="
                + on.property("spring.datasource.url")
                + StatementHook.URL_PARAMETER);
    Definition silo = app.bean(Definitions.class).get(ArtistCard.SILO);
    NavigableMap<Long, String> namesByPosition = new TreeMap<>();

    // A commit before every statement, so one falls between the snapshot and the position.
    Built built =
        StatementHook.callWithHook(
            () -> {
              String name = "Name " + namesByPosition.size();
              Gigs.rename(on, artist, name);
              namesByPosition.put(on.position(), name);
            },
            () -> app.bean(Builder.class).build(silo, List.of("" + artist), 0, null).getFirst());

    Draft draft = ((Built.Done) built).draft();
    ArtistCard card = (ArtistCard) silo.codec().decode(draft.fields());
    long lastClaimedCommit = namesByPosition.floorKey(draft.at());
    assertThat(card.name()).isIn(namesByPosition.tailMap(lastClaimedCommit).values());
    assertThat(draft.at()).isLessThan(namesByPosition.lastKey());
  }

  @Test
  void rule1ACommitDuringABuildReachesItsDocument() {
    Node app = on.app();
    try (Gates.Gate gate = app.bean(Gates.class).holdNext(artist)) {
      CompletableFuture<ArtistCard> slow = read(app, gate);
      Gigs.rename(on, artist, "New");
      gate.open();
      assertThat(slow.join().name()).isEqualTo("Old");
    }
    assertThat(on.document(ArtistCard.SILO, artist).getLong("at")).isLessThan(on.position());

    on.worker().tester().awaitDrained();
    assertThat(on.stored(ArtistCard.SILO, artist, "name")).isEqualTo("New");
  }

  @Test
  void rule2ASlowBuilderLosesToANewerDocument() {
    Node app = on.app();
    try (Gates.Gate gate = app.bean(Gates.class).holdNext(artist)) {
      CompletableFuture<ArtistCard> slow = read(app, gate);
      Gigs.rename(on, artist, "New");
      app.silo(Long.class, ArtistCard.class).generate(artist);
      gate.open();
      slow.join();
    }
    assertThat(on.stored(ArtistCard.SILO, artist, "name")).isEqualTo("New");
  }

  @Test
  void rule3ABuildThatOutlastsTheMatchersPatienceIsMarkedBeforeItsChangeIsSettled() {
    Node node = on.both();
    node.tester().awaitDrained();
    // As if its build were quick, which the first of a process is not.
    on.store()
        .getCollection(ArtistCard.SILO)
        .updateMany(
            new Document(), Updates.combine(Updates.set("cost", 1L), Updates.unset("notBefore")));

    try (Gates.Gate gate = node.bean(Gates.class).holdNext(artist)) {
      Gigs.rename(on, artist, "New");
      gate.awaitReached();
      awaitSettled(node);
      assertThat(on.document(ArtistCard.SILO, artist).getBoolean("dirty")).isTrue();
    }

    node.tester().awaitDrained();
    assertThat(on.stored(ArtistCard.SILO, artist, "name")).isEqualTo("New");
  }

  @Test
  void aQuickDocumentIsRebuiltWithoutEverBeingMarked() {
    Node node = on.both("silo.max-staleness=10m");
    node.tester().awaitDrained();
    on.store()
        .getCollection(ArtistCard.SILO)
        .updateMany(
            new Document(), Updates.combine(Updates.set("cost", 1L), Updates.unset("notBefore")));
    long lastMark = on.document(ArtistCard.SILO, artist).getLong("dirtyAt");

    Gigs.rename(on, artist, "New");
    awaitSettled(node);

    assertThat(on.stored(ArtistCard.SILO, artist, "name")).isEqualTo("New");
    assertThat(on.document(ArtistCard.SILO, artist).getLong("dirtyAt")).isEqualTo(lastMark);
    assertThat(on.document(ArtistCard.SILO, artist).getString("cause"))
        .startsWith("update of artist");
  }

  @Test
  void rule3ALargeSiloIsMarkedBeyondTheDocumentsThatHoldTheChange() {
    Documents documents = on.app().bean(Store.class).documents("direct");
    int size = 3 * Across.MOST_DOCUMENTS + 1;
    int holding = Across.MOST_DOCUMENTS + 500;
    documents.write(
        1,
        IntStream.range(0, size).mapToObj(i -> draft("v:" + i, i < holding ? 9 : 5, 11)).toList(),
        false);

    assertThat(documents.marks().dirty(List.of(11L), change(9))).isTrue();

    assertThat(documents.backlog().countDirty()).isEqualTo(size - holding);
    assertThat(documents.headers(List.of("v:0")).get("v:0").dirty()).isFalse();
  }

  @Test
  void rule2ARemovalLosesToARootThatCameBack() {
    Documents documents = on.app().bean(Store.class).documents("direct");
    documents.write(1, List.of(draft("v:1", 5, 11)), false);
    documents.marks().expect(List.of("v:1"), change(7));

    documents.write(1, List.of(removal("v:1", 6)), false);
    assertThat(documents.headers(List.of("v:1")).get("v:1").queued()).isTrue();

    documents.write(1, List.of(removal("v:1", 7)), false);
    assertThat(documents.headers(List.of("v:1"))).isEmpty();
  }

  @Test
  void rule3AWriteKeepsTheMarkOfAChangeThatItHasNotSeen() {
    Node node = on.both();
    node.tester().awaitDrained();
    try (Gates.Gate gate = node.bean(Gates.class).holdNext(artist)) {
      Gigs.rename(on, artist, "Middle");
      gate.awaitReached();
      Gigs.rename(on, artist, "New");
      awaitSettled(node);
    }
    node.tester().awaitDrained();
    assertThat(on.stored(ArtistCard.SILO, artist, "name")).isEqualTo("New");
  }

  @Test
  void rule4ADocumentThatGainsATagIsComparedWithTheEventsThatPassedIt() {
    long venue = Gigs.add(on, "venue", "The Cellar");
    Gigs.concert(on, venue, artist);
    long support = Gigs.add(on, "artist", "Support");
    Node node = on.both();
    node.tester().awaitDrained();
    try (Gates.Gate gate = node.bean(Gates.class).holdNext("venue " + venue)) {
      long added = Gigs.concert(on, venue);
      gate.awaitReached();
      // The stored document does not yet have this concert's tag, so the event finds nothing.
      on.sql().update("insert into performance values (?, ?)", added, support);
      awaitSettled(node);
    }
    node.tester().awaitDrained();
    assertThat(on.stored(VenueCard.SILO, venue, "performers")).isEqualTo(List.of("Old", "Support"));
  }

  @Test
  void rule5ACheckDoesNotCoverADocumentWrittenSinceItWasCompared() {
    Documents documents = on.app().bean(Store.class).documents("direct");
    documents.write(1, List.of(draft("v:1", 5, 11), draft("v:2", 5, 11)), false);
    List<Stored> compared = documents.marks().unchecked(10);

    documents.write(1, List.of(draft("v:1", 5, 13)), false);
    documents.marks().check(compared, List.of(), List.of(), change(9));

    assertThat(documents.marks().unchecked(10)).extracting(Stored::id).containsExactly("v:1");
  }

  @Test
  void rule6ADocumentOlderThanTheWindowIsDirty() {
    Node app = on.app();
    Node first = on.worker();
    first.tester().awaitDrained();
    app.silo(Long.class, ArtistCard.class).remove(artist);
    Node second;
    try (Gates.Gate gate = app.bean(Gates.class).holdNext(artist)) {
      CompletableFuture<ArtistCard> slow = read(app, gate);
      Gigs.rename(on, artist, "New");
      first.tester().awaitDrained();
      first.close();
      second = on.worker();
      second.tester().awaitDrained();
      gate.open();
      slow.join();
    }
    second.tester().awaitDrained();
    assertThat(on.stored(ArtistCard.SILO, artist, "name")).isEqualTo("New");
  }

  @Test
  void rule6ADocumentOlderThanTheLoadingOfItsShapeIsDirty() {
    long venue = Gigs.add(on, "venue", "The Cellar");
    long fan = Gigs.add(on, "fan", "Ada");
    long first = Gigs.concert(on, venue);
    long second = Gigs.concert(on, venue);
    Gigs.attend(on, first, fan);
    Node node = on.both();
    node.tester().awaitDrained();
    FanDiary.Page page = new FanDiary.Page(fan, 0);
    try (Gates.Gate gate = node.bean(Gates.class).holdNext(page)) {
      CompletableFuture<FanDiary> slow =
          CompletableFuture.supplyAsync(
              () -> node.silo(FanDiary.Page.class, FanDiary.class).get(page));
      gate.awaitReached();
      // No diary has been built yet, so the matcher has no shape that this event could reach.
      Gigs.attend(on, second, fan);
      awaitSettled(node);
      gate.open();
      slow.join();
    }
    node.tester().awaitDrained();
    assertThat(on.stored(FanDiary.SILO, fan + "/0", "concertIds"))
        .isEqualTo(List.of(first, second));
  }

  @Test
  void aMatcherThatWasReplacedCanNeitherAdvanceNorCheck() {
    Checkpoints checkpoints = on.app().bean(Checkpoints.class);
    Checkpoint start = checkpoints.current();
    Term paused = checkpoints.takeOver(start.epoch());
    Term successor = checkpoints.takeOver(start.epoch());

    assertThatThrownBy(paused::confirm).isInstanceOf(Term.Ended.class);
    assertThatThrownBy(() ->
            paused.advance(
                start.gtids(), start.matched() + 1, start.settled(), 0, 0, Instant.EPOCH))
        .isInstanceOf(Term.Ended.class);
    successor.confirm();
    assertThat(checkpoints.current().matched()).isEqualTo(start.matched());
  }

  @Test
  void aDocumentOfAnotherEpochLosesWhateverItsPosition() {
    Documents documents = on.app().bean(Store.class).documents("direct");
    documents.write(1, List.of(draft("v:1", 900, 11)), false);
    documents.write(2, List.of(draft("v:1", 3, 11)), false);

    Stored stored = documents.headers(List.of("v:1")).get("v:1");
    assertThat(List.of(stored.epoch(), stored.at())).containsExactly(2L, 3L);
  }

  private CompletableFuture<ArtistCard> read(Node app, Gates.Gate gate) {
    CompletableFuture<ArtistCard> read =
        CompletableFuture.supplyAsync(() -> app.silo(Long.class, ArtistCard.class).get(artist));
    gate.awaitReached();
    return read;
  }

  private void awaitSettled(Node node) {
    long position = on.position();
    await().until(() -> node.bean(Checkpoints.class).current().settled() >= position);
  }

  static Draft draft(String id, long at, long tag) {
    return new Draft(
        id,
        RawBsonDocument.parse("{name: 'x'}"),
        at,
        new long[] {tag},
        Stored.NEVER,
        Stored.NEVER,
        0,
        Stored.NEVER,
        1);
  }

  private static Draft removal(String id, long at) {
    return new Draft(id, null, at, new long[0], Stored.NEVER, Stored.NEVER, 0, Stored.NEVER, 1);
  }

  static Marks.Change change(long position) {
    return new Marks.Change(1, position, position - 1, Instant.now(), "a test");
  }
}
