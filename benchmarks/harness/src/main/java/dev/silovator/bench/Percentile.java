package dev.silovator.bench;

import java.util.Collection;
import java.util.List;

/** Percentiles, interpolated between the two nearest values. */
public final class Percentile {
  private Percentile() {}

  public static double of(int percent, Collection<Double> values) {
    List<Double> sorted = values.stream().sorted().toList();
    double rank = (sorted.size() - 1) * percent / 100.0;
    double below = sorted.get((int) rank);
    return below + (sorted.get((int) Math.ceil(rank)) - below) * (rank % 1);
  }
}
