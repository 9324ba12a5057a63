package dev.silovator.bench;

import static java.nio.file.StandardOpenOption.APPEND;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** Whose figure a sample is. */
public enum Side {
  OURS,
  PEER;

  public static Side of(String label) {
    return valueOf(label.toUpperCase(Locale.ROOT));
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Adds one round's figure to those whose median the report takes. */
  public void record(Row row, double value) throws IOException {
    System.err.printf(
        Locale.ROOT, "  %-11s %s %,14.3f %s%n", row.label(), label(), value, row.unit);
    Files.writeString(
        Path.of(Run.setting("BENCH_SAMPLES")),
        row.label() + "\t" + label() + "\t" + value + "\n",
        APPEND);
  }
}
