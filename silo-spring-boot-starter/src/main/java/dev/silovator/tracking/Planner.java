package dev.silovator.tracking;

import static java.util.Objects.requireNonNull;

import dev.silovator.schema.Column;
import dev.silovator.schema.Identifiers;
import dev.silovator.schema.Schema;
import dev.silovator.schema.Table;
import dev.silovator.schema.TableStorage;
import dev.silovator.tracking.Operand.Ref;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Turns what has been read and bound into one {@link Plan}. */
final class Planner {
  private final Schema schema;
  private final String silo;
  private final List<String> declaredTables;
  private final List<Route> routes = new ArrayList<>();
  private final Set<Plan.Feed> feeds = new LinkedHashSet<>();
  private final Set<String> relations = new TreeSet<>();
  private final Set<String> calls = new TreeSet<>();
  private final Set<String> coarse = new LinkedHashSet<>();
  private final Set<String> untracked = new LinkedHashSet<>();
  private boolean everything;

  Planner(Schema schema, String silo, List<String> declaredTables) {
    this.schema = schema;
    this.silo = silo;
    this.declaredTables = declaredTables;
  }

  Plan plan() {
    // With no table, a call still needs a shape: it may be to a function newer than the schema.
    boolean nothing = relations.isEmpty() && calls.stream().allMatch(Mentions::isClock);
    Shape shape =
        everything
            ? Shape.everything(silo)
            : nothing ? null : Shape.of(silo, schema, routes, relations, calls);
    return new Plan(
        shape,
        everything ? List.of() : List.copyOf(feeds),
        List.copyOf(coarse),
        List.copyOf(untracked));
  }

  /** Adds the routes of a statement, as if the given slots held no usable value. */
  Planner bind(Reading reading, Set<Integer> unusableSlots) {
    Binder binder = new Binder(reading, unusableSlots);
    reading.relations.forEach(name -> relations.add(schema.spelling(name)));
    calls.addAll(reading.calls);
    for (Block block : reading.blocks) {
      for (Source source : block.sources) {
        Table table = source.table;
        if (table == null) {
          continue;
        }
        Set<String> reads = reads(table, source, reading);
        List<Map.@Nullable Entry<List<Ref>, Domain>> starts = new ArrayList<>();
        binder.branches(block).forEach(branch -> starts.add(branch.start(source)));
        if (source.ranked || starts.contains(null)) {
          whole(table, reads, whyUnbound(source, reading, !unusableSlots.isEmpty()));
          continue;
        }
        for (Map.Entry<List<Ref>, Domain> start : starts) {
          for (Domain.Walk walk : requireNonNull(start).getValue().walks()) {
            walk(table, reads, Binder.names(start.getKey()), walk);
          }
        }
      }
    }
    return untracked(reading.untracked);
  }

  Planner untracked(Collection<String> sentences) {
    untracked.addAll(sentences);
    return this;
  }

  /**
   * Depends on the declared tables and the named ones whole, or on everything if none is declared.
   */
  Planner blind(Collection<String> named, String reason) {
    everything = declaredTables.isEmpty();
    Set<String> names = new TreeSet<>(named);
    for (String declared : declaredTables) {
      Mentions mentions = new Mentions(schema, Lexer.tokens(Schema.quote(declared)));
      names.addAll(mentions.relations);
      untracked.addAll(mentions.untracked);
      if (mentions.relations.isEmpty()) {
        untracked.add(
            "the declared table " + declared + " is no table or view of " + schema.database());
        everything = true;
      }
    }
    everything |=
        names.stream()
            .anyMatch(name -> "".equals(schema.views().get(name)) && declaredTables.contains(name));
    if (everything) {
      coarse.clear();
      coarse.add(
          "every table, because "
              + reason
              + "; name the tables that it reads in @Presenter(tables = …)");
      return this;
    }
    for (String name : names) {
      relations.add(schema.spelling(name));
      Table table = schema.tables().get(name);
      if (table != null) {
        whole(table, table.columns().stream().map(Column::name).toList(), reason);
      }
    }
    return this;
  }

  private void whole(Table table, Collection<String> reads, String reason) {
    routes.add(Route.whole(table.name(), reads));
    coarse.add("all of " + table.name() + ", because " + reason);
  }

  private void walk(Table table, Set<String> reads, List<String> from, Domain.Walk walk) {
    List<Route.Hop> hops = walk.hops();
    feeds.add(new Plan.Feed(walk.anchor(), walk.anchor().stored(schema), walk.values()));
    routes.add(new Route(table.name(), List.copyOf(reads), from, hops, walk.anchor()));
    // A late walk is safe only if each row on its way reaches the same anchor when it changes.
    for (int i = 0; i < hops.size(); i++) {
      Route.Hop hop = hops.get(i);
      Set<String> joined = new TreeSet<>(hop.match());
      joined.addAll(hop.to());
      addInputs(requireNonNull(schema.tables().get(hop.table())), joined);
      routes.add(
          new Route(
              hop.table(),
              List.copyOf(joined),
              hop.to(),
              List.copyOf(hops.subList(i + 1, hops.size())),
              walk.anchor()));
    }
  }

  private Set<String> reads(Table table, Source source, Reading reading) {
    Set<String> reads = new TreeSet<>(source.reads);
    boolean readsAllColumns = reading.hasUnresolvedName || dependsOnPartition(table, reading);
    for (Column column : table.columns()) {
      if (readsAllColumns
          || reading.strayWords.contains(column.name())
          || (reading.orderMatters && column.indexed())) {
        reads.add(column.name());
      }
    }
    addInputs(table, reads);
    return reads;
  }

  /** Returns whether the result can change when an update moves a row to another partition. */
  private boolean dependsOnPartition(Table table, Reading reading) {
    // Every unique key includes the partitioning columns, and indexed columns count for order.
    return reading.partitionSelections.stream()
            .anyMatch(name -> schema.sameName(name, table.name()))
        || (reading.orderMatters
            && table.uniqueKeys().isEmpty()
            && schema.hasStorage(table.name(), TableStorage::partitioned));
  }

  /** Adds the columns from which generated ones are computed. */
  private static void addInputs(Table table, Set<String> columns) {
    int known = -1;
    while (known < columns.size()) {
      known = columns.size();
      for (Column column : table.columns()) {
        String expression = column.expression();
        if (expression != null && columns.contains(column.name())) {
          table.columns().stream()
              .map(Column::name)
              .filter(name -> Identifiers.referencesColumn(expression, name))
              .forEach(columns::add);
        }
      }
    }
  }

  private static String whyUnbound(Source source, Reading reading, boolean lostValues) {
    if (source.ranked) {
      return "full-text relevance depends on every row";
    }
    if (source.block.recursive) {
      return "a recursive query reads it";
    }
    if (reading.assigns) {
      return "the statement assigns a variable";
    }
    return lostValues
        ? "the values that it is compared with are too many, or of another type than the column"
        : "no = or IN on indexed columns ties "
            + source.alias
            + " to a value; index the columns by which it is looked up";
  }
}
