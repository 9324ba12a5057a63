package dev.silovator.bench;

import java.util.Locale;

/** The benchmarks, each with its unit and the ratio that it should reach. */
public enum Row {
  READ_HOT("us", 2),
  READ_STORE("us", 1.05),
  READ_BATCH("us", 15),
  HTTP_JSON("requests/s", 2.5),
  HTTP_PAGE("requests/s", 3),
  HEAVY_PAGE("ms", 1000),
  LAG_P50("ms", 2),
  LAG_P99("ms", 2),
  DRAIN("attendances/s", 3),
  REBUILD("documents/s", 2),
  WRITE("ms", 0.95);

  final String unit;
  final double target;

  Row(String unit, double target) {
    this.unit = unit;
    this.target = target;
  }

  public static Row of(String label) {
    return valueOf(label.toUpperCase(Locale.ROOT).replace('-', '_'));
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Returns how many times better ours is: more of a rate, or less of a time. */
  double ratio(double ours, double peer) {
    return unit.endsWith("/s") ? ours / peer : peer / ours;
  }
}
