package dev.silovator.worker.match;

import dev.silovator.store.RecentTags;
import dev.silovator.store.Shapes;
import dev.silovator.store.Stored;
import dev.silovator.store.Term;
import dev.silovator.tracking.Shape;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/** The shapes that this matcher follows, and since when. */
final class ShapeBook {
  private final Shapes stored;
  private final Term term;
  private final Map<Long, Shape> shapes = new HashMap<>();
  private final Map<Long, Long> starts;
  private int longestWalk;

  ShapeBook(Shapes stored, Term term, Map<Long, Long> starts) {
    this.stored = stored;
    this.term = term;
    this.starts = new HashMap<>(starts);
    load(term.start().matched());
  }

  /** Returns whether the store has lost shapes that checked documents rely on. */
  boolean incomplete() {
    return !shapes.keySet().containsAll(starts.keySet());
  }

  Collection<Shape> all() {
    return shapes.values();
  }

  Map<Long, Long> starts() {
    return starts;
  }

  int longestWalk() {
    return longestWalk;
  }

  boolean knowsAll(Stored document) {
    return Arrays.stream(document.deps())
        .allMatch(tag -> !RecentTags.isShape(tag) || shapes.containsKey(tag));
  }

  /** Loads new shapes if there seem to be any, and puts back those that the store has lost. */
  void refresh(long seen) {
    long count = stored.count();
    if (count < shapes.size()) {
      stored.save(term.start().epoch(), shapes.values());
    }
    if (count != shapes.size()) {
      load(seen);
    }
  }

  /**
   * Follows every stored shape from now on; events up to {@code seen} have gone by without them.
   */
  void load(long seen) {
    boolean added = false;
    for (Shape shape : stored.loadExcept(shapes.keySet())) {
      shapes.put(shape.id(), shape);
      longestWalk = Math.max(longestWalk, shape.depth());
      added |= starts.putIfAbsent(shape.id(), seen) == null;
    }
    if (added) {
      term.follow(starts);
    }
  }

  /**
   * Stops following shapes. A document that comes with one again is unchecked, and brings it back.
   */
  void forget(Collection<Long> ids) {
    if (!ids.isEmpty()) {
      ids.forEach(shapes::remove);
      ids.forEach(starts::remove);
      term.follow(starts);
      stored.delete(ids);
    }
  }
}
