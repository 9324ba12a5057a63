package dev.silovator.mysql;

import static java.util.Objects.requireNonNull;

import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcOperations;
import org.springframework.util.StringUtils;

/** An immutable GTID set. Its size is a position. */
public final class Gtids {
  /** For each server UUID, with its tag if any, the last number of each range by its first. */
  private final Map<String, NavigableMap<Long, Long>> sources;

  private Gtids(Map<String, NavigableMap<Long, Long>> sources) {
    this.sources = sources;
  }

  /** Parses a set, or a single GTID, as MySQL prints it. */
  public static Gtids parse(String text) {
    return new Gtids(Map.of()).plus(text);
  }

  /** Returns the transactions whose changes a new snapshot on this server would see. */
  public static Gtids executed(JdbcOperations jdbc) {
    return parse(
        requireNonNull(jdbc.queryForObject("select @@global.gtid_executed", String.class)));
  }

  /** Returns the transactions that have a GTID and have not finished committing. */
  public static Gtids owned(JdbcOperations jdbc) {
    String owners = requireNonNull(jdbc.queryForObject("select @@global.gtid_owned", String.class));
    // Each GTID is followed by # and the id of its thread.
    return parse(owners.replaceAll("#\\d+", ""));
  }

  /** Returns the transactions that are no longer in the binary log. */
  public static Gtids purged(JdbcOperations jdbc) {
    return parse(requireNonNull(jdbc.queryForObject("select @@global.gtid_purged", String.class)));
  }

  /** Returns the union with a set, or a single GTID, as MySQL prints it. */
  public Gtids plus(String text) {
    Map<String, NavigableMap<Long, Long>> union = new TreeMap<>();
    sources.forEach((source, ranges) -> union.put(source, new TreeMap<>(ranges)));
    for (String entry : StringUtils.tokenizeToStringArray(text, ",")) {
      String[] parts = entry.toLowerCase(Locale.ROOT).split(":", -1);
      String source = parts[0];
      for (int i = 1; i < parts.length; i++) {
        String part = parts[i];
        if (Character.isDigit(part.charAt(0))) {
          int dash = part.indexOf('-');
          long last = Long.parseLong(part.substring(dash + 1));
          long first = dash < 0 ? last : Long.parseLong(part.substring(0, dash));
          add(union.computeIfAbsent(source, s -> new TreeMap<>()), first, last);
        } else {
          source = parts[0] + ":" + part;
        }
      }
    }
    return new Gtids(union);
  }

  /** Returns the number of transactions in the set. */
  public long position() {
    long count = 0;
    for (NavigableMap<Long, Long> ranges : sources.values()) {
      for (Map.Entry<Long, Long> range : ranges.entrySet()) {
        count += range.getValue() - range.getKey() + 1;
      }
    }
    return count;
  }

  /** Returns the last untagged GTID of one server, or null if the set has none. */
  public @Nullable String lastOf(String serverUuid) {
    NavigableMap<Long, Long> ranges = sources.get(serverUuid);
    return ranges == null ? null : serverUuid + ":" + ranges.lastEntry().getValue();
  }

  /** Returns the number of transactions that are in both sets. */
  public long sharedWith(Gtids other) {
    return position() + other.position() - plus(other.toString()).position();
  }

  public boolean contains(Gtids other) {
    return plus(other.toString()).position() == position();
  }

  @Override
  public String toString() {
    StringJoiner set = new StringJoiner(",");
    sources.forEach((source, ranges) -> {
      StringBuilder entry = new StringBuilder(source);
      ranges.forEach((first, last) -> entry.append(':').append(first).append('-').append(last));
      set.add(entry);
    });
    return set.toString();
  }

  private static void add(NavigableMap<Long, Long> ranges, long first, long last) {
    Map.Entry<Long, Long> touching = ranges.floorEntry(last + 1);
    while (touching != null && touching.getValue() >= first - 1) {
      first = Math.min(first, touching.getKey());
      last = Math.max(last, touching.getValue());
      ranges.remove(touching.getKey());
      touching = ranges.floorEntry(last + 1);
    }
    ranges.put(first, last);
  }
}
