package dev.silovator.tracking;

import dev.silovator.tracking.Operand.Ref;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One SELECT, reduced to what decides which rows can matter to it. */
final class Block {
  final List<Source> sources = new ArrayList<>();
  final List<Term.Clause> outerJoins = new ArrayList<>();

  /** Its WHERE and ON clauses together. */
  Condition condition = Condition.TRUE;

  /** The select list's names in lower case, and the bare column behind each. */
  final List<String> names = new ArrayList<>();

  final List<@Nullable Ref> outputs = new ArrayList<>();

  /** What the enclosing query compares each output with. */
  List<@Nullable Operand> comparedWith = List.of();

  /** The keys of GROUP BY, of each PARTITION BY and of ORDER BY; null for an expression. */
  final List<@Nullable Ref> groupKeys = new ArrayList<>();

  final List<List<@Nullable Ref>> partitions = new ArrayList<>();
  final List<@Nullable Ref> orderKeys = new ArrayList<>();

  boolean open;
  boolean aggregated;
  boolean rolledUp;
  boolean distinct;
  boolean limited;
  boolean recursive;

  @Nullable Ref output(int index) {
    return open || index >= outputs.size() ? null : outputs.get(index);
  }

  /**
   * Returns whether filtering the result by one of its columns is the same as filtering its rows.
   */
  boolean lets(Ref output) {
    return sources.contains(output.source())
        && !limited
        && !rolledUp
        && (groupKeys.isEmpty() ? !aggregated : groupKeys.contains(output))
        && partitions.stream().allMatch(keys -> keys.contains(output));
  }
}
