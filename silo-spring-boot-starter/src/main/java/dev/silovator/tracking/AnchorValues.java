package dev.silovator.tracking;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Spells the values that one run of a statement gives its anchors. */
final class AnchorValues {
  static final int MAX_PER_ANCHOR = 2_000;

  private final List<Slot> slots;
  private final List<@Nullable Object> parameters;

  /** The slots found to hold too many values, or one that has no spelling. */
  final Set<Integer> unusable = new HashSet<>();

  AnchorValues(List<Slot> slots, List<@Nullable Object> parameters) {
    this.slots = slots;
    this.parameters = parameters;
  }

  /** Returns the anchor's values, or null after adding to {@link #unusable}. */
  @Nullable Set<List<String>> of(Plan.Feed feed) {
    // The slots of one list of tuples are read across; separate lists are multiplied.
    Map<Integer, List<Integer>> lists = new TreeMap<>();
    for (int i = 0; i < feed.values().size(); i++) {
      Operand.Value value = feed.values().get(i);
      lists
          .computeIfAbsent(value.list() < 0 ? value.slot() : value.list(), key -> new ArrayList<>())
          .add(i);
    }
    Set<List<String>> rows = Set.of(Collections.nCopies(feed.values().size(), ""));
    for (List<Integer> columns : lists.values()) {
      int firstSlot = feed.values().get(columns.get(0)).slot();
      Set<List<String>> longer = new LinkedHashSet<>();
      for (int row = 0; row < slots.get(firstSlot).values().size(); row++) {
        if (slots.get(firstSlot).value(row, parameters) == null) {
          // NULL equals nothing. A statement that many documents share is nearly all NULL for each.
          continue;
        }
        Collection<List<String>> filled = rows;
        for (int column : columns) {
          int slot = feed.values().get(column).slot();
          List<String> spellings =
              Spellings.of(feed.columns().get(column), slots.get(slot).value(row, parameters));
          if (spellings == null
              || longer.size() + filled.size() > MAX_PER_ANCHOR + spare(spellings)) {
            unusable.add(slot);
            return null;
          }
          filled = fill(filled, column, spellings);
        }
        longer.addAll(filled);
      }
      rows = longer;
    }
    return rows;
  }

  /** A NULL adds no value, so padding cannot tip a full list over. */
  private static int spare(List<String> spellings) {
    return spellings.isEmpty() ? MAX_PER_ANCHOR : 0;
  }

  private static List<List<String>> fill(
      Collection<List<String>> rows, int column, List<String> spellings) {
    List<List<String>> filled = new ArrayList<>();
    for (List<String> row : rows) {
      for (String spelling : spellings) {
        List<String> copy = new ArrayList<>(row);
        copy.set(column, spelling);
        filled.add(copy);
      }
    }
    return filled;
  }
}
