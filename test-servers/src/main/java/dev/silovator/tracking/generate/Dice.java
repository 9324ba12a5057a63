package dev.silovator.tracking.generate;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;

/** Seeded choices. */
final class Dice {
  private final SplittableRandom random;

  Dice(long seed) {
    random = new SplittableRandom(seed);
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  boolean chance(int percent) {
    return below(100) < percent;
  }

  <T> T pick(List<T> choices) {
    return choices.get(below(choices.size()));
  }

  String pick(String... choices) {
    return pick(List.of(choices));
  }

  /** Picks one that passes the test, or any if none does. */
  <T> T prefer(List<T> choices, Predicate<T> test) {
    List<T> passing = choices.stream().filter(test).toList();
    return pick(passing.isEmpty() ? choices : passing);
  }
}
