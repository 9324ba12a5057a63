package dev.silovator.worker.match;

import dev.silovator.store.Marks;
import dev.silovator.store.Stored;
import dev.silovator.store.Term;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Rule 4: judges the documents that were written since events last had their tags to find them by.
 */
final class Checker {
  static final int BATCH = 500;

  private final Term term;
  private final ShapeBook book;
  private final Window window;

  Checker(Term term, ShapeBook book, Window window) {
    this.term = term;
    this.book = book;
    this.window = window;
  }

  /** Checks some of a silo's unchecked documents, between rounds, and returns how many. */
  int check(Marks marks, long seen) {
    List<Stored> documents = marks.unchecked(BATCH);
    if (documents.isEmpty()) {
      return 0;
    }
    // A successor's events are not in this window. If there is none yet, it will find these by tag.
    term.confirm();
    if (!documents.stream().allMatch(book::knowsAll)) {
      book.load(seen);
    }
    Map<Window.Verdict, List<Stored>> judged =
        documents.stream()
            .collect(Collectors.groupingBy(document -> window.judge(document, book.starts())));
    marks.check(
        judged.getOrDefault(Window.Verdict.CLEAN, List.of()),
        judged.getOrDefault(Window.Verdict.PASSED, List.of()),
        judged.getOrDefault(Window.Verdict.UNUSABLE, List.of()),
        new Marks.Change(
            term.start().epoch(),
            seen,
            -1,
            Instant.now(),
            "a change during its previous build, up to position " + seen));
    return documents.size();
  }
}
