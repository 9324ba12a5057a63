package dev.silovator.bench;

import java.util.List;
import java.util.Objects;

/** The settings that {@code benchmarks/run} passes in the environment. */
public final class Run {
  private Run() {}

  public static String setting(String name) {
    return Objects.requireNonNull(
        System.getenv(name), name + " is not set; use ./silovator bench.");
  }

  public static int artists() {
    return Integer.parseInt(setting("BENCH_ARTISTS"));
  }

  /** Returns a count or a time as {@code BENCH_SCALE} stretches it; at least 1. */
  public static int scaled(int amount) {
    return (int) Math.ceil(amount * Double.parseDouble(setting("BENCH_SCALE")));
  }

  public static List<Side> sides() {
    return setting("BENCH_ONLY").isEmpty() ? List.of(Side.values()) : List.of(Side.OURS);
  }

  /** Fails the run, because a figure for wrong work is worse than none. */
  @SuppressWarnings("AnnotateFormatMethod") // The peer in its own JVM lacks that annotation.
  public static void check(boolean right, String problem, Object... values) {
    if (!right) {
      throw new IllegalStateException(problem.formatted(values));
    }
  }
}
