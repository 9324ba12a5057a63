package dev.silovator.tracking;

import dev.silovator.schema.Column;
import dev.silovator.schema.Table;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A bound on the values that some columns can have in rows that matter: a value matters only if one
 * of these walks leads from it to an anchor's value.
 *
 * @param cost how loosely it bounds them, and how far it walks; lower is better
 */
record Domain(Set<Walk> walks, int cost) {
  private static final int MAX_WALKS = 512;
  private static final int MAX_HOPS = 12;
  private static final int PER_HOP = 10;
  private static final int PER_SCAN = 200;
  private static final int PER_GRADE = 1000;

  /** A way to an anchor, with the slots that hold the anchor's values. */
  record Walk(List<Route.Hop> hops, Route.Anchor anchor, List<Operand.Value> values) {}

  /** Returns the domain of columns that are compared with values. */
  static Domain anchored(List<Origin> origins, List<Operand.Value> values, boolean literal) {
    Table table = origins.get(0).table();
    Column first = origins.get(0).column();
    List<String> names = origins.stream().map(origin -> origin.column().name()).toList();
    boolean unique = table.uniqueKeys().stream().anyMatch(names::containsAll);
    int grade = unique || first.key() ? 0 : first.dataType().equals("tinyint") ? 4 : 2;
    // A literal is likely to be the same in every document, and so to tell none apart.
    int cost = (grade + (literal ? 1 : 0)) * PER_GRADE + (unique ? 0 : names.size() > 1 ? 1 : 2);
    return new Domain(
        Set.of(new Walk(List.of(), new Route.Anchor(table.name(), names), values)), cost);
  }

  static @Nullable Domain better(@Nullable Domain one, @Nullable Domain other) {
    return one == null || (other != null && other.cost < one.cost) ? other : one;
  }

  /** Returns the union of each alternative's domain, or null if one has none. */
  static <T> @Nullable Domain union(List<T> alternatives, Function<T, @Nullable Domain> domainOf) {
    Set<Walk> walks = new LinkedHashSet<>();
    int cost = 0;
    for (T alternative : alternatives) {
      Domain domain = domainOf.apply(alternative);
      if (domain == null || walks.size() > MAX_WALKS) {
        return null;
      }
      walks.addAll(domain.walks);
      cost = Math.max(cost, domain.cost);
    }
    return walks.isEmpty() ? null : new Domain(walks, cost);
  }

  /** Returns the domain of the hop's input, where this is that of its output. */
  @Nullable Domain behind(Route.Hop hop, boolean indexed) {
    Set<Walk> longer = new LinkedHashSet<>();
    for (Walk walk : walks) {
      if (walk.hops().size() == MAX_HOPS) {
        return null;
      }
      longer.add(
          new Walk(
              Stream.concat(Stream.of(hop), walk.hops().stream()).toList(),
              walk.anchor(),
              walk.values()));
    }
    return new Domain(longer, cost + (indexed ? PER_HOP : PER_SCAN));
  }

  /** Returns whether events carry the columns in the form that these walks need. */
  boolean startsFrom(List<Column> columns) {
    boolean queries = walks.stream().anyMatch(walk -> !walk.hops().isEmpty());
    return columns.stream().allMatch(queries ? Column::travelsPlainly : Column::travels);
  }
}
