package dev.silovator.tracking;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A part of a WHERE or ON clause that can bind. */
sealed interface Term {
  Clause clause();

  /**
   * Where a term stands.
   *
   * @param covered the occurrences whose rows the clause filters or joins
   * @param nullable the nullable side of an outer join; else empty
   */
  record Clause(Set<Source> covered, Set<Source> nullable) {}

  /** {@code left = right}, or {@code left IN (values)}. */
  record Equal(Clause clause, Operand left, Operand right) implements Term {}

  /** {@code (left) IN (query)}, or with nothing on the left, {@code EXISTS (query)}. */
  record Within(Clause clause, List<@Nullable Operand> left, Subquery query) implements Term {}
}
