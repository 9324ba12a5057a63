package dev.silovator.tracking;

import dev.silovator.schema.Table;
import dev.silovator.tracking.Operand.Ref;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;

/** Decides whether a block's rows can come in only one order, whichever index MySQL uses. */
final class Ordering {
  private final Block block;

  /** Columns in which any two tied rows agree. */
  private final Set<Ref> tied = new HashSet<>();

  /** Those of them that cannot be NULL, so that a unique index on them admits one row. */
  private final Set<Ref> equated = new HashSet<>();

  private final Set<Source> settled = new HashSet<>();

  private Ordering(Block block) {
    this.block = block;
  }

  static boolean isTotal(Block block) {
    return (block.aggregated && block.groupKeys.isEmpty()) || new Ordering(block).leavesNoTies();
  }

  private boolean leavesNoTies() {
    block.orderKeys.stream().filter(Objects::nonNull).forEach(tied::add);
    Set<Term> terms = block.condition.common();
    int known = -1;
    while (known < tied.size() + equated.size()) {
      known = tied.size() + equated.size();
      for (Term term : terms) {
        if (term instanceof Term.Equal equal) {
          follow(equal.clause(), equal.left(), equal.right());
          follow(equal.clause(), equal.right(), equal.left());
        }
      }
      for (Source source : block.sources) {
        if (hasOneRow(source) && settled.add(source)) {
          tied.addAll(source.columns());
        }
      }
    }
    if (!block.groupKeys.isEmpty()) {
      return !block.rolledUp && tied.containsAll(block.groupKeys);
    }
    return settled.containsAll(block.sources)
        || (block.distinct && !block.open && tied.containsAll(block.outputs));
  }

  private void follow(Term.Clause clause, Operand to, Operand from) {
    if (to instanceof Ref column
        && (clause.nullable().isEmpty() || clause.nullable().contains(column.source()))) {
      boolean fixed =
          from instanceof Ref other
              ? Origin.comparable(column.origin(), other.origin())
                  && (tied.contains(other) || !block.sources.contains(other.source()))
              : ((Operand.Value) from).list() < 0;
      if (fixed) {
        tied.add(column);
        equated.add(column);
      }
    }
  }

  private boolean hasOneRow(Source source) {
    Table table = source.table;
    return table != null
        && table.uniqueKeys().stream()
            .anyMatch(key ->
                key.stream()
                    .map(name -> new Ref(source, source.names.indexOf(name)))
                    .allMatch((key.equals(table.primaryKey()) ? tied : equated)::contains));
  }
}
