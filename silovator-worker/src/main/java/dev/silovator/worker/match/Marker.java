package dev.silovator.worker.match;

import dev.silovator.definition.Definition;
import dev.silovator.store.Across;
import dev.silovator.store.Backlog;
import dev.silovator.store.Draft;
import dev.silovator.store.Stored;
import dev.silovator.worker.regenerate.Regenerators;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Brings a round's changes to the documents that they reach. Those that are quick to build are
 * built at once if threads are free, and then need no mark: one write takes the place of three.
 */
final class Marker {
  /** About as many as can be built ahead, if their documents are quick. */
  private static final int ROWS_TO_BUILD = 1000;

  private static final int ROWS_TO_MARK = 5000;

  private final Parts parts;
  private final Across across;

  /** How long builds may hold up the marks, and so the position that readers may rely on. */
  private final Duration patience;

  /** Whether this worker's threads have failed to keep up, so that a backlog is better shared. */
  private boolean outrun;

  Marker(Parts parts) {
    this.parts = parts;
    this.across = parts.store().across();
    this.patience =
        Collections.min(
            List.of(parts.settings().maxStaleness().dividedBy(20), Duration.ofSeconds(1)));
  }

  /** Returns how many rows the next round should take. */
  int rowsWanted() {
    return outrun ? ROWS_TO_MARK : ROWS_TO_BUILD;
  }

  /**
   * Returns the silos in which documents have begun to wait for a regenerator.
   *
   * @param backlog whether more events are waiting
   */
  Set<String> mark(List<Across.Reached> reached, boolean backlog) {
    List<Across.Reached> searched = new ArrayList<>();
    int tags = 0;
    for (Across.Reached each : reached) {
      if (tags + each.tags().size() <= Across.MOST_TAGS) {
        tags += each.tags().size();
        searched.add(each);
      }
    }
    Map<String, List<Stored>> tagged = across.tagged(searched);
    Map<String, List<Stored>> lacking = new HashMap<>();
    List<Across.Reached> together = new ArrayList<>();
    for (Across.Reached each : searched) {
      List<Stored> found = tagged.getOrDefault(each.silo(), List.of());
      lacking.put(each.silo(), found.stream().filter(each.change()::isNewTo).toList());
      if (found.size() < Across.MOST_DOCUMENTS) {
        together.add(each);
      }
    }
    outrun = (outrun && backlog) || !buildAhead(searched, lacking);
    Set<String> waiting = new LinkedHashSet<>();
    for (String silo : across.dirty(together)) {
      if (!lacking.getOrDefault(silo, List.of()).stream().allMatch(Marker::keepsItsPlace)) {
        waiting.add(silo);
      }
    }
    for (Across.Reached each : reached) {
      if (!together.contains(each)
          && parts.store().documents(each.silo()).marks().dirty(each.tags(), each.change())) {
        waiting.add(each.silo());
      }
    }
    return waiting;
  }

  private boolean buildAhead(List<Across.Reached> reached, Map<String, List<Stored>> found) {
    List<Regenerators.Unmarked> batches = new ArrayList<>();
    long now = System.currentTimeMillis();
    for (Across.Reached each : reached) {
      Definition silo = parts.definitions().find(each.silo());
      List<Stored> quick =
          found.getOrDefault(each.silo(), List.of()).stream()
              .filter(document -> silo != null && document.version().equals(silo.version()))
              .filter(document -> !document.queued() && document.notBefore() <= now)
              .filter(document -> document.cost() < Draft.SLOW_MICROS)
              .toList();
      Batches.of(quick)
          .forEach(
              batch -> batches.add(new Regenerators.Unmarked(each.silo(), batch, each.change())));
    }
    return parts.regenerators().buildAhead(batches, patience);
  }

  private static boolean keepsItsPlace(Stored document) {
    return document.queued() && document.attempts() < Backlog.ATTEMPTS;
  }
}
