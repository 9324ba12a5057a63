package dev.silovator.tracking;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * An OR of ANDs that every row which passes a clause satisfies. Terms may be left out, since that
 * only lets more rows through.
 */
record Condition(List<Set<Term>> branches) {
  static final Condition TRUE = new Condition(List.of(Set.of()));
  private static final int MAX_BRANCHES = 256;

  static Condition of(Collection<Term> terms) {
    return new Condition(List.of(new LinkedHashSet<>(terms)));
  }

  Condition and(Condition other) {
    if (branches.size() * other.branches.size() > MAX_BRANCHES) {
      return branches.size() < other.branches.size()
          ? and(of(other.common()))
          : of(common()).and(other);
    }
    List<Set<Term>> product = new ArrayList<>();
    for (Set<Term> mine : branches) {
      for (Set<Term> theirs : other.branches) {
        Set<Term> both = new LinkedHashSet<>(mine);
        both.addAll(theirs);
        product.add(both);
      }
    }
    return new Condition(product);
  }

  Condition or(Condition other) {
    List<Set<Term>> either = Stream.concat(branches.stream(), other.branches.stream()).toList();
    return either.size() > MAX_BRANCHES || either.contains(Set.of()) ? TRUE : new Condition(either);
  }

  /** Returns the terms that hold in every branch. */
  Set<Term> common() {
    Set<Term> common = new LinkedHashSet<>(branches.get(0));
    branches.forEach(common::retainAll);
    return common;
  }
}
