package dev.silovator.tracking;

import static java.util.Objects.requireNonNull;

import dev.silovator.schema.Column;
import dev.silovator.schema.Table;
import dev.silovator.tracking.Operand.Ref;
import dev.silovator.tracking.Operand.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Spreads anchors along joins until nothing improves. Each domain is derived from ones that already
 * hold, so no walk is circular.
 */
final class Binder {
  private static final int MAX_STEPS = 2_000_000;

  private final Reading reading;
  private final Set<Integer> unusableSlots;
  private final Map<Block, List<Branch>> branches = new LinkedHashMap<>();
  private boolean improved = true;
  private int steps;

  Binder(Reading reading, Set<Integer> unusableSlots) {
    this.reading = reading;
    this.unusableSlots = unusableSlots;
    for (Block block : reading.blocks) {
      branches.put(
          block,
          block.condition.branches().stream().map(terms -> new Branch(block, terms)).toList());
    }
    while (improved && !reading.assigns) {
      improved = false;
      reading.blocks.stream()
          .filter(block -> !block.recursive)
          .flatMap(block -> branches(block).stream())
          .forEach(this::improve);
    }
  }

  List<Branch> branches(Block block) {
    return requireNonNull(branches.get(block));
  }

  private void improve(Branch branch) {
    Map<List<Source>, Map<Ref, Operand>> pairs = new LinkedHashMap<>();
    for (Term term : branch.terms) {
      if (term instanceof Term.Equal equal) {
        equate(branch, equal, equal.left(), equal.right(), pairs);
        equate(branch, equal, equal.right(), equal.left(), pairs);
      } else if (term instanceof Term.Within within) {
        bindFromSubquery(branch, within);
      }
    }
    pairs.forEach((sources, columns) -> bindTogether(branch, sources, columns));
    for (int i = 0; i < branch.block.comparedWith.size(); i++) {
      Operand outside = branch.block.comparedWith.get(i);
      Ref output = branch.block.output(i);
      if (outside != null && output != null && branch.block.lets(output)) {
        offer(branch, List.of(output), supply(branch, List.of(output), List.of(outside)));
      }
    }
  }

  private void equate(
      Branch branch,
      Term term,
      Operand to,
      Operand from,
      Map<List<Source>, Map<Ref, Operand>> pairs) {
    if (to instanceof Ref column
        && branch.targets(term).contains(column.source())
        && fits(column, from)) {
      offer(branch, List.of(column), supply(branch, List.of(column), List.of(from)));
      List<Source> sources =
          from instanceof Ref other
              ? List.of(column.source(), other.source())
              : List.of(column.source());
      pairs
          .computeIfAbsent(sources, key -> new TreeMap<>(Comparator.comparingInt(Ref::index)))
          .putIfAbsent(column, from);
    }
  }

  /** Binds a composite key: all columns of a join, or those of a key that values fill. */
  private void bindTogether(Branch branch, List<Source> sources, Map<Ref, Operand> equal) {
    Table table = sources.get(0).table;
    if (table == null || equal.size() < 2) {
      return;
    }
    List<List<String>> keys = new ArrayList<>(table.uniqueKeys());
    table.foreignKeys().forEach(key -> keys.add(key.columns()));
    if (sources.size() > 1) {
      keys.add(equal.keySet().stream().map(Ref::name).toList());
    }
    for (List<String> key : keys) {
      List<Ref> columns =
          equal.keySet().stream().filter(column -> key.contains(column.name())).toList();
      if (columns.size() > 1 && columns.size() == key.size()) {
        offer(
            branch,
            columns,
            supply(
                branch,
                columns,
                columns.stream().map(column -> requireNonNull(equal.get(column))).toList()));
      }
    }
  }

  /** Binds the occurrences around EXISTS or IN to the rows that make it true. */
  private void bindFromSubquery(Branch branch, Term.Within term) {
    List<Block> arms = term.query().arms();
    for (int i = 0; i < term.left().size(); i++) {
      if (term.left().get(i) instanceof Ref column
          && branch.targets(term).contains(column.source())
          && Origin.comparable(column.origin(), term.query().origin(i))) {
        offer(branch, List.of(column), outputs(arms, i));
      }
    }
    // An aggregate gives a row even where nothing matches.
    if (arms.stream().anyMatch(arm -> arm.aggregated)) {
      return;
    }
    List<Branch> inner = arms.stream().flatMap(arm -> branches(arm).stream()).toList();
    for (Term candidate : inner.get(0).terms) {
      if (candidate instanceof Term.Equal equal) {
        for (Operand side : List.of(equal.left(), equal.right())) {
          if (side instanceof Ref column && branch.targets(term).contains(column.source())) {
            offer(branch, List.of(column), Domain.union(inner, each -> correlated(each, column)));
          }
        }
      }
    }
  }

  private @Nullable Domain correlated(Branch inner, Ref outer) {
    Domain best = null;
    for (Term term : inner.terms) {
      if (term instanceof Term.Equal equal && inner.requires(term)) {
        Operand other =
            equal.left().equals(outer)
                ? equal.right()
                : equal.right().equals(outer) ? equal.left() : null;
        best =
            other == null
                ? best
                : Domain.better(best, supply(inner, List.of(outer), List.of(other)));
      }
    }
    return best;
  }

  private boolean fits(Ref column, Operand other) {
    return other instanceof Ref ref
        ? Origin.comparable(column.origin(), ref.origin())
        : Origin.comparable(column.origin(), column.origin())
            && !unusableSlots.contains(((Value) other).slot());
  }

  /**
   * Returns the domain that columns gain by being equal to values, or to columns of one occurrence.
   */
  private @Nullable Domain supply(Branch branch, List<Ref> columns, List<Operand> others) {
    if (!fits(columns.get(0), others.get(0))) {
      return null;
    }
    if (others.get(0) instanceof Value) {
      List<Value> values = others.stream().map(Value.class::cast).toList();
      return Domain.anchored(
          columns.stream().map(column -> requireNonNull(column.origin())).toList(),
          values,
          values.stream().allMatch(value -> reading.slots.get(value.slot()).literal()));
    }
    List<Ref> from = others.stream().map(Ref.class::cast).toList();
    return branch.block.sources.contains(from.get(0).source())
        ? values(branch, from)
        : anywhere(from);
  }

  /** Returns a bound on the columns that holds in every branch of their block. */
  private @Nullable Domain anywhere(List<Ref> columns) {
    return Domain.union(branches(columns.get(0).source().block), branch -> values(branch, columns));
  }

  private @Nullable Domain values(Branch branch, List<Ref> columns) {
    // Running out of steps leaves occurrences unbound, which is coarse and still right.
    if (++steps > MAX_STEPS) {
      steps = MAX_STEPS;
      return null;
    }
    Source source = columns.get(0).source();
    // Columns that are bound themselves pass their domain on, and the walk needs no query for them.
    Domain best = branch.domains(source).get(columns);
    Table table = source.table;
    if (table == null) {
      return columns.size() > 1
          ? best
          : Domain.better(best, outputs(source.arms, columns.get(0).index()));
    }
    Map.Entry<List<Ref>, Domain> start = branch.start(source);
    if (start == null) {
      return best;
    }
    Route.Hop hop = new Route.Hop(table.name(), names(columns), names(start.getKey()));
    return Domain.better(
        best,
        start.getValue().behind(hop, Branch.stored(columns).stream().anyMatch(Column::indexed)));
  }

  private @Nullable Domain outputs(List<Block> arms, int index) {
    return Domain.union(
        arms,
        arm -> {
          Ref output = arm.output(index);
          return output == null ? null : anywhere(List.of(output));
        });
  }

  private void offer(Branch branch, List<Ref> columns, @Nullable Domain domain) {
    improved |= branch.offer(columns, domain);
  }

  static List<String> names(List<Ref> columns) {
    return columns.stream().map(Ref::name).toList();
  }
}
