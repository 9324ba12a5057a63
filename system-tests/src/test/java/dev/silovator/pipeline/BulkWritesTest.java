package dev.silovator.pipeline;

import static dev.silovator.pipeline.StoreRulesTest.change;
import static dev.silovator.pipeline.StoreRulesTest.draft;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.mongodb.MongoBulkWriteException;
import com.mongodb.client.model.Filters;
import dev.silovator.gigs.Gigs;
import dev.silovator.harness.Deployment;
import dev.silovator.store.Across;
import dev.silovator.store.Documents;
import dev.silovator.store.Store;
import dev.silovator.store.Stored;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.bson.Document;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The store's rules, where one operation takes many documents. */
class BulkWritesTest {
  private final Deployment on = Gigs.deploy();
  private final Documents documents = on.app().bean(Store.class).documents("direct");

  @AfterEach
  void stop() {
    on.close();
  }

  @Test
  void rule2HoldsForADocumentThatWasThoughtToBeNew() {
    documents.write(1, List.of(draft("v:1", 9, 11), draft("v:2", 3, 11)), false);
    documents.writeOver(
        1, List.of(draft("v:1", 5, 11), draft("v:2", 5, 11), draft("v:3", 5, 11)), Set.of(), null);

    List<Stored> stored =
        List.copyOf(new TreeMap<>(documents.headers(List.of("v:1", "v:2", "v:3"))).values());
    assertThat(stored).extracting(Stored::at).containsExactly(9L, 5L, 5L);
    assertThat(stored).allMatch(Stored::awaitsCheck);
  }

  @Test
  void documentsWrittenInOneStatementKeepEveryRule() {
    List<String> ids = List.of("v:$newer", "v:gains", "v:marked", "v:plain");
    documents.write(
        1,
        ids.stream().map(id -> draft(id, id.equals("v:$newer") ? 9 : 3, id.length())).toList(),
        false);
    documents.marks().check(documents.marks().unchecked(10), List.of(), List.of(), change(3));
    documents.marks().dirty(List.of((long) "v:marked".length()), change(7));

    documents.writeOver(
        1,
        ids.stream().map(id -> draft(id, 5, id.equals("v:gains") ? 99 : id.length())).toList(),
        Set.copyOf(ids),
        "$cause");

    assertThat(new TreeMap<>(documents.headers(ids)).values())
        .extracting(Stored::at, Stored::checked, Stored::dirty, Stored::queued)
        .containsExactly(
            tuple(9L, true, false, false),
            tuple(5L, false, false, false),
            tuple(5L, true, true, true),
            tuple(5L, true, false, false));
  }

  @Test
  void aDamagedDocumentDoesNotKeepTheRestOfItsStatementFromBeingWritten() {
    documents.write(1, List.of(draft("v:1", 3, 11), draft("v:2", 3, 11)), false);
    on.store()
        .getCollection("direct")
        .updateOne(Filters.eq("v:1"), Document.parse("{$set: {checked: true, deps: 'none'}}"));

    assertThatThrownBy(() ->
            documents.writeOver(
                1, List.of(draft("v:1", 5, 11), draft("v:2", 5, 11)), Set.of("v:1", "v:2"), null))
        .isInstanceOf(MongoBulkWriteException.class);

    assertThat(documents.headers(List.of("v:2")).get("v:2").at()).isEqualTo(5);
  }

  @Test
  void rule3MarksEveryDocumentOfASiloTooLargeForOneCall() {
    int size = 2 * Across.MOST_DOCUMENTS + 500;
    documents.writeOver(
        1,
        IntStream.range(0, size).mapToObj(n -> draft("v:" + n, n % 10 == 0 ? 7 : 3, 10)).toList(),
        Set.of(),
        null);

    documents.marks().dirty(List.of(10L), change(7));

    assertThat(documents.backlog().countDirty()).isEqualTo(size - size / 10);
  }

  @Test
  void aDocumentDroppedDuringItsBuildIsWrittenAsANewOne() {
    documents.write(1, List.of(draft("v:1", 3, 11)), false);

    documents.writeOver(
        1, List.of(draft("v:1", 5, 11), draft("v:2", 5, 11)), Set.of("v:1", "v:2"), null);

    Stored dropped = documents.headers(List.of("v:2")).get("v:2");
    assertThat(dropped.at()).isEqualTo(5);
    assertThat(dropped.mayBeResurrected(6)).isTrue();
  }
}
