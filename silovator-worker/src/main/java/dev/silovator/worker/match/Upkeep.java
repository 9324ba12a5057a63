package dev.silovator.worker.match;

import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Projections;
import dev.silovator.definition.Definition;
import dev.silovator.schema.Schema;
import dev.silovator.store.Backlog;
import dev.silovator.store.Term;
import dev.silovator.tracking.Shape;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** What the matcher does between rounds: checks, hand-overs, documents due by time, and indexes. */
final class Upkeep {
  private static final long BUSY_NANOS = 20_000_000;
  private static final long ALL_NANOS = 500_000_000;
  private static final int PASSES_PER_INSPECTION = 4;
  private static final int PASSES_PER_PRUNING = 120;

  private final Parts parts;
  private final long epoch;
  private final ShapeBook book;
  private final Checker checker;
  private final Dispatcher dispatcher;

  /** Silos that are likely to have something to check or hand out. Regenerators add to it. */
  private final Set<String> busy;

  private long busyNanos = System.nanoTime() - BUSY_NANOS;
  private long allNanos = System.nanoTime() - ALL_NANOS;
  private long passes;

  Upkeep(
      Parts parts,
      Term term,
      ShapeBook book,
      Window window,
      Dispatcher dispatcher,
      Set<String> busy) {
    this.parts = parts;
    this.epoch = term.start().epoch();
    this.book = book;
    this.checker = new Checker(term, book, window);
    this.dispatcher = dispatcher;
    this.busy = busy;
  }

  /** Hands out again whatever the previous matcher or its regenerators may have taken with them. */
  void takeOver() {
    for (String silo : silos()) {
      inspect(silo);
      parts.store().documents(silo).backlog().endLeases();
    }
  }

  void dispatch(String silo) throws IOException {
    if (dispatcher.dispatch(silo)) {
      busy.add(silo);
    }
  }

  /** Does what is due, and returns how long until something next is. */
  Duration run(long seen, Schema schema) throws IOException {
    if (System.nanoTime() - allNanos >= ALL_NANOS) {
      passOverAll(seen, schema);
      allNanos = System.nanoTime();
    }
    if (System.nanoTime() - busyNanos >= BUSY_NANOS) {
      List<String> silos = new ArrayList<>(busy);
      // So that one silo's backlog does not always get the free threads first.
      Collections.shuffle(silos);
      for (String silo : silos) {
        busy.remove(silo);
        if (checker.check(parts.store().documents(silo).marks(), seen) == Checker.BATCH) {
          busy.add(silo);
        }
        dispatch(silo);
      }
      busyNanos = System.nanoTime();
    }
    return Duration.ofNanos(
        Math.max(
            0,
            (busy.isEmpty() ? allNanos + ALL_NANOS : busyNanos + BUSY_NANOS) - System.nanoTime()));
  }

  private void passOverAll(long seen, Schema schema) {
    passes++;
    book.refresh(seen);
    List<String> silos = List.copyOf(silos());
    for (int i = (int) (passes % PASSES_PER_INSPECTION);
        i < silos.size();
        i += PASSES_PER_INSPECTION) {
      inspect(silos.get(i));
    }
    Instant clock = parts.model().clock().instant();
    for (String silo : parts.store().across().wantingCare(silos, clock)) {
      Backlog backlog = parts.store().documents(silo).backlog();
      backlog.queueDue(clock);
      backlog.dropIdle();
      busy.add(silo);
    }
    if (passes % PASSES_PER_PRUNING == 0) {
      book.forget(
          book.all().stream().filter(shape -> isObsolete(shape, schema)).map(Shape::id).toList());
    }
  }

  /** Other shapes stay even when no document has them: memory may, for a key with no root. */
  private boolean isObsolete(Shape shape, Schema schema) {
    boolean unwanted =
        shape.outdated(schema)
            || (parts.definitions().find(shape.silo()) == null
                && parts.members().alive().stream()
                    .flatMap(member -> member.silos().stream())
                    .noneMatch(each -> each.startsWith(shape.silo() + "/")));
    return unwanted
        && parts
                .store()
                .collection(shape.silo())
                .find(Filters.eq("deps", shape.id()))
                .projection(Projections.include("_id"))
                .first()
            == null;
  }

  private void inspect(String silo) {
    Backlog backlog = parts.store().documents(silo).backlog();
    if (!backlog.indexed()) {
      Definition definition = parts.definitions().find(silo);
      // The fill first: the missing indexes are the only sign that the collection was dropped.
      if (definition != null) {
        parts.routine().fill(definition, epoch);
      }
      backlog.createIndexes();
    }
  }

  private Set<String> silos() {
    Set<String> silos = new TreeSet<>();
    parts.definitions().all().forEach(silo -> silos.add(silo.name()));
    book.all().forEach(shape -> silos.add(shape.silo()));
    return silos;
  }
}
