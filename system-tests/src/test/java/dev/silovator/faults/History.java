package dev.silovator.faults;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;

/** Every answer that the model has had for each artist, and every read, to be judged by them. */
final class History {
  private static final Duration MAX_STALENESS = Duration.ofSeconds(5);

  private final Map<Long, List<State>> states = new ConcurrentHashMap<>();
  private final Queue<Read> reads = new ConcurrentLinkedQueue<>();
  private final Queue<String> failures = new ConcurrentLinkedQueue<>();
  final Map<String, Long> counts = new TreeMap<>();
  Duration longestLag = Duration.ZERO;

  /** An answer, whose write began at one time and was known to be committed at another. */
  private record State(String answer, Instant began, Instant committed) {}

  /** One read. It is {@code own} if it sent the position of the last write to its artist. */
  record Read(
      String app,
      long artist,
      String answer,
      String source,
      boolean own,
      Instant began,
      Instant ended) {}

  void wrote(long artist, String answer, Instant began, Instant committed) {
    List<State> known = states.computeIfAbsent(artist, id -> new CopyOnWriteArrayList<>());
    if (known.isEmpty() || !known.get(known.size() - 1).answer().equals(answer)) {
      known.add(new State(answer, began, committed));
    }
  }

  void read(Read read) {
    reads.add(read);
  }

  void failed(String request) {
    count("failed requests");
    failures.add(Instant.now() + " " + request);
  }

  synchronized void count(String what) {
    counts.merge(what, 1L, Long::sum);
  }

  /**
   * Returns the broken promises since the last call. No write may be under way.
   *
   * @param available whether MySQL and the apps were left alone, so that every request had to work
   */
  List<String> judge(boolean available) {
    List<String> broken = new ArrayList<>();
    if (available) {
      failures.forEach(failure -> broken.add("Disposable: " + failure));
    }
    failures.clear();
    for (Read read = reads.poll(); read != null; read = reads.poll()) {
      count(read.own() ? "reads of own writes" : "other reads");
      count("reads from " + read.source());
      String promise = brokenBy(read, available);
      if (promise != null) {
        List<State> known = states.get(read.artist());
        broken.add(
            "%s: %s after %s"
                .formatted(
                    promise, read, known.subList(Math.max(0, known.size() - 8), known.size())));
      }
    }
    return broken;
  }

  private String brokenBy(Read read, boolean available) {
    List<State> known = states.get(read.artist());
    int seen = known.size() - 1;
    while (seen >= 0
        && (known.get(seen).began().isAfter(read.ended())
            || !known.get(seen).answer().equals(read.answer()))) {
      seen--;
    }
    if (seen < 0) {
      return "Same answer";
    }
    Duration lag =
        seen == known.size() - 1
            ? Duration.ZERO
            : Duration.between(known.get(seen + 1).committed(), read.began());
    if (read.own() && lag.compareTo(Duration.ZERO) > 0) {
      return "Own writes";
    }
    if (read.source().equals("stale")) {
      return available ? "Stale only without the model" : null;
    }
    longestLag = lag.compareTo(longestLag) > 0 ? lag : longestLag;
    return lag.compareTo(MAX_STALENESS) > 0 ? "Bounded lag" : null;
  }
}
