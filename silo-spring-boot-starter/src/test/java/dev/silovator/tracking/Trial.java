package dev.silovator.tracking;

import static org.assertj.core.api.Assertions.assertThat;

import dev.silovator.events.Event;
import dev.silovator.tracking.TrackedDatabase.Document;
import dev.silovator.tracking.generate.GeneratedSchema;
import dev.silovator.tracking.generate.WriteGenerator;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Makes random writes, and fails if one changes a document without reaching it. */
final class Trial implements AutoCloseable {
  static final long SEED = Long.getLong("seed", 1);

  final TrackedDatabase db;
  int writes;
  int changed;
  int unchanged;
  int spared;

  private final Random random = new Random(SEED);
  private final WriteGenerator generator = new WriteGenerator(SEED);

  Trial(String version) {
    db = new TrackedDatabase(version, GeneratedSchema.ddl());
  }

  /** Puts the documents through several rounds, starting from fresh rows. */
  void run(Supplier<List<Document>> builder, int rounds) {
    db.write(
        Stream.concat(
                Stream.of(
                        "ticket",
                        "attendance",
                        "concert",
                        "artist",
                        "user_account",
                        "venue",
                        "country")
                    .map(table -> "delete from " + table),
                generator.fill().stream())
            .toList());
    List<Document> documents = new ArrayList<>(builder.get());
    List<Shape> shapes = TrackedDatabase.shapes(documents);
    for (int round = 0; round < rounds; round++) {
      List<String> history = new ArrayList<>();
      List<Reach> reaches = writeAndWalk(shapes, history);
      for (int i = 0; !reaches.isEmpty() && i < documents.size(); i++) {
        documents.set(i, check(documents.get(i), reaches, history));
      }
    }
  }

  /** Commits a few transactions, walking each at once, after some later ones, or after all. */
  private List<Reach> writeAndWalk(List<Shape> shapes, List<String> history) {
    List<Reach> reaches = new ArrayList<>();
    Deque<List<Event>> backlog = new ArrayDeque<>();
    for (int left = random.nextInt(3) == 0 ? 2 + random.nextInt(4) : 1; left > 0; left--) {
      List<String> transaction = generator.transaction();
      history.addAll(transaction);
      writes += transaction.size();
      List<Event> events = db.write(transaction);
      if (!events.isEmpty()) {
        backlog.add(events);
      }
      while (!backlog.isEmpty() && (left == 1 || random.nextInt(4) == 0)) {
        reaches.add(db.walker.reach(shapes, backlog.remove()));
      }
    }
    return reaches;
  }

  private Document check(Document document, List<Reach> reaches, List<String> history) {
    boolean reached = reaches.stream().anyMatch(document::reachedBy);
    List<String> rows = db.rows(document.query());
    if (rows.equals(document.rows())) {
      unchanged++;
      spared += reached ? 0 : 1;
      return document;
    }
    changed++;
    assertThat(reached)
        .withFailMessage(() ->
            "With -Dseed=%d, %s changed %s to %s without reaching%n%s"
                .formatted(SEED, history, document.rows(), rows, document))
        .isTrue();
    return new Document(document.query(), rows, document.dependencies(), document.tags());
  }

  @Override
  public void close() {
    db.close();
  }
}
