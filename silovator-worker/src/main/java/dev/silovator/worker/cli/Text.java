package dev.silovator.worker.cli;

import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** Figures and tables for a terminal. */
final class Text {
  private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\u202a-\\u202e\\u2066-\\u2069]");
  private static final Pattern FIGURE = Pattern.compile("-|\\d[\\d,.]*(%| \\w{1,3})?");

  private Text() {}

  /** Keys, values and errors hold users' text, which must not steer the terminal. */
  static String plain(String line) {
    return CONTROL.matcher(line).replaceAll("\uFFFD");
  }

  static String number(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  static String count(long number, String noun) {
    return number(number) + " " + noun + (number == 1 ? "" : "s");
  }

  static String percent(long part, long whole) {
    return whole == 0 ? "-" : 100 * part / whole + "%";
  }

  static String bytes(long bytes) {
    return bytes < 1_000_000
        ? (bytes + 999) / 1000 + " kB"
        : String.format(Locale.ROOT, "%,.1f MB", bytes / 1e6);
  }

  static String time(long millis) {
    if (millis < 1000) {
      return millis + " ms";
    }
    return millis < 120_000
        ? String.format(Locale.ROOT, "%.1f s", millis / 1e3)
        : millis / 60_000 + " min";
  }

  /** Lines up rows under the first, with columns of figures to the right. */
  static List<String> table(List<List<String>> rows) {
    StringJoiner format = new StringJoiner("  ");
    for (int i = 0; i < rows.get(0).size(); i++) {
      int column = i;
      List<String> cells = rows.stream().map(row -> row.get(column)).toList();
      boolean figures = cells.stream().skip(1).allMatch(FIGURE.asMatchPredicate());
      format.add(
          (figures ? "%" : "%-")
              + cells.stream().mapToInt(String::length).reduce(1, Math::max)
              + "s");
    }
    return rows.stream()
        .map(row -> format.toString().formatted(row.toArray()).stripTrailing())
        .toList();
  }
}
