package dev.silovator.tracking;

import static java.util.Objects.requireNonNull;

import dev.silovator.schema.Column;
import dev.silovator.tracking.Operand.Ref;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One OR branch of one block, with the domains found for its columns so far. */
final class Branch {
  final Block block;
  final Set<Term> terms;

  private final Map<Source, Map<List<Ref>, Domain>> domains = new HashMap<>();
  private final Set<Term.Clause> outerJoins;

  Branch(Block block, Set<Term> terms) {
    this.block = block;
    this.terms = terms;
    this.outerJoins = new HashSet<>(block.outerJoins);
    // An outer join is an inner one where an equality above it rejects the NULLs that it adds.
    int left = -1;
    while (left != outerJoins.size()) {
      left = outerJoins.size();
      for (Term.Clause join : block.outerJoins) {
        if (terms.stream().anyMatch(term -> rejectsNulls(term, join))) {
          outerJoins.remove(join);
        }
      }
    }
  }

  /** Returns the occurrences that a term can bind. */
  Set<Source> targets(Term term) {
    return outerJoins.contains(term.clause()) ? term.clause().nullable() : term.clause().covered();
  }

  /** Returns whether the term holds in every row of the block. */
  boolean requires(Term term) {
    return !outerJoins.contains(term.clause())
        && outerJoins.stream()
            .noneMatch(join -> join.nullable().containsAll(term.clause().covered()));
  }

  Map<List<Ref>, Domain> domains(Source source) {
    return domains.computeIfAbsent(source, key -> new LinkedHashMap<>());
  }

  /** Keeps the domain if it is the best yet for these columns of one occurrence. */
  boolean offer(List<Ref> columns, @Nullable Domain domain) {
    Map<List<Ref>, Domain> known = domains(columns.get(0).source());
    Domain old = known.get(columns);
    if (domain == null || (old != null && old.cost() <= domain.cost())) {
      return false;
    }
    known.put(columns, domain);
    return true;
  }

  /**
   * Returns the columns from which a table's changed rows are best walked, or null if none will do.
   */
  Map.@Nullable Entry<List<Ref>, Domain> start(Source source) {
    return domains(source).entrySet().stream()
        .filter(entry -> entry.getValue().startsFrom(stored(entry.getKey())))
        .min(
            Comparator.comparingInt((Map.Entry<List<Ref>, Domain> entry) -> entry.getValue().cost())
                .thenComparingInt(entry -> -entry.getKey().size()))
        .orElse(null);
  }

  static List<Column> stored(List<Ref> columns) {
    return columns.stream().map(column -> requireNonNull(column.origin()).column()).toList();
  }

  private boolean rejectsNulls(Term term, Term.Clause join) {
    return term instanceof Term.Equal equal
        && !term.clause().equals(join)
        && targets(term).containsAll(join.covered())
        && Stream.of(equal.left(), equal.right())
            .anyMatch(
                side -> side instanceof Ref column && join.nullable().contains(column.source()));
  }
}
