package dev.silovator.tracking;

import static java.util.Objects.requireNonNull;

import dev.silovator.schema.Column;
import dev.silovator.schema.Hashes;
import dev.silovator.schema.Schema;
import dev.silovator.schema.Table;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * How a changed row of one table leads to tags.
 *
 * @param reads the columns whose update counts
 * @param from the columns of the row with which the walk starts
 * @param anchor where the walk ends; null if any change reaches the whole shape
 */
record Route(
    String table, List<String> reads, List<String> from, List<Hop> hops, @Nullable Anchor anchor) {

  /** {@code select <to> from <table> where <match> in (…)}. */
  record Hop(String table, List<String> match, List<String> to) {}

  /** The columns that a statement compares with values. */
  record Anchor(String table, List<String> columns) {
    /**
     * Returns the tag of one value: its spelling in each column, or its digest for text and bytes.
     */
    long tag(long shape, List<String> value) {
      StringBuilder text = new StringBuilder().append(shape).append('\0').append(table);
      for (int i = 0; i < columns.size(); i++) {
        text.append('\0').append(columns.get(i)).append('\0').append(value.get(i));
      }
      return Hashes.of(text.toString()) | 1;
    }

    List<Column> stored(Schema schema) {
      return Route.columns(schema, table, columns);
    }
  }

  static Route whole(String table, Collection<String> reads) {
    return new Route(table, List.copyOf(reads), List.of(), List.of(), null);
  }

  static List<Column> columns(Schema schema, String table, List<String> names) {
    Table stored = requireNonNull(schema.tables().get(table), table);
    return names.stream().map(name -> requireNonNull(stored.column(name), name)).toList();
  }

  /** Returns the routes in a fixed order, with those that walk alike made one. */
  static List<Route> merge(Collection<Route> routes) {
    Map<Route, Set<String>> merged = new TreeMap<>(Comparator.comparing(Route::toString));
    routes.forEach(route ->
        merged
            .computeIfAbsent(route.reading(List.of()), key -> new TreeSet<>())
            .addAll(route.reads));
    return merged.entrySet().stream()
        .map(entry -> entry.getKey().reading(entry.getValue()))
        .toList();
  }

  Route reading(Collection<String> columns) {
    return new Route(table, List.copyOf(columns), from, hops, anchor);
  }

  /** Returns whether a change counts; no columns stand for a row that came or went. */
  boolean notices(Collection<String> changed) {
    return changed.isEmpty() || !Collections.disjoint(changed, reads);
  }

  String describe() {
    String subject = reads.isEmpty() ? table : table + " (" + String.join(", ", reads) + ")";
    if (anchor == null) {
      return subject + ": any row";
    }
    StringBuilder text =
        new StringBuilder(subject).append(": rows whose ").append(String.join(", ", from));
    for (Hop hop : hops) {
      text.append(
          " is the %s of a row of %s whose %s"
              .formatted(String.join(", ", hop.match()), hop.table(), String.join(", ", hop.to())));
    }
    return text.toString();
  }
}
