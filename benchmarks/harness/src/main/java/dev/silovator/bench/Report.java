package dev.silovator.bench;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import tools.jackson.databind.json.JsonMapper;

/** Prints the medians of a run's samples, and puts them in place of their rows in bench.json. */
public final class Report {
  private static final String LINE = "%-11s %12s %12s  %-14s %8s %7s  %s%n";

  private Report() {}

  record Result(String name, double ours, double peer, String unit, double ratio, double target) {}

  public static void main(String[] arguments) throws IOException {
    Path file = Path.of(arguments[0]);
    List<String> samples = Files.readAllLines(Path.of(Run.setting("BENCH_SAMPLES")));
    Map<Row, Result> measured = new EnumMap<>(Row.class);
    System.out.printf("%n" + LINE, "name", "ours", "peer", "unit", "ratio", "target", "");
    for (Row row : Row.values()) {
      List<Double> ours = samplesOf(row, Side.OURS, samples);
      List<Double> peer = samplesOf(row, Side.PEER, samples);
      if (!peer.isEmpty()) {
        measured.put(row, compare(row, Percentile.of(50, ours), Percentile.of(50, peer)));
      } else if (!ours.isEmpty()) {
        System.out.printf(
            LINE, row.label(), text(Percentile.of(50, ours)), "-", row.unit, "-", "-", "");
      }
    }
    if (!measured.isEmpty()) {
      update(file, measured);
      System.out.println("\nWritten to " + file);
    }
  }

  private static Result compare(Row row, double ours, double peer) {
    double ratio = row.ratio(ours, peer);
    System.out.printf(
        LINE,
        row.label(),
        text(ours),
        text(peer),
        row.unit,
        text(ratio),
        text(row.target),
        ratio >= row.target ? "met" : "missed");
    return new Result(row.label(), ours, peer, row.unit, ratio, row.target);
  }

  private static void update(Path file, Map<Row, Result> measured) {
    JsonMapper json = new JsonMapper();
    Map<Row, Result> all = new EnumMap<>(measured);
    if (Files.exists(file)) {
      for (Result earlier : json.readValue(file, Result[].class)) {
        all.putIfAbsent(Row.of(earlier.name()), earlier);
      }
    }
    json.writerWithDefaultPrettyPrinter().writeValue(file, all.values());
  }

  private static List<Double> samplesOf(Row row, Side side, List<String> lines) {
    String start = row.label() + "\t" + side.label() + "\t";
    return lines.stream()
        .filter(line -> line.startsWith(start))
        .map(line -> Double.valueOf(line.substring(start.length())))
        .toList();
  }

  private static String text(double value) {
    BigDecimal rounded = BigDecimal.valueOf(value).round(new MathContext(3)).stripTrailingZeros();
    return String.format(Locale.ROOT, "%,." + Math.max(0, rounded.scale()) + "f", rounded);
  }
}
