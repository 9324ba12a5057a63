package dev.silovator.tracking;

import static java.util.stream.Collectors.joining;

import dev.silovator.schema.Column;
import dev.silovator.schema.Digests;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcOperations;

/** What one build has read. It belongs to the build's thread. */
public final class Dependencies {
  private static final int MAX_VALUES = 4_000;
  private static final int VALUES_DESCRIBED = 10;

  private record Anchored(Route.Anchor anchor, List<Column> columns, Set<List<String>> values) {}

  private final Analyser analyser;
  private final String silo;
  private final List<String> declaredTables;
  private final Map<Shape, Map<Route.Anchor, Anchored>> shapes = new LinkedHashMap<>();
  private final Set<Shape> widened = new HashSet<>();
  private final Set<String> coarse = new LinkedHashSet<>();
  private final Set<String> untracked = new LinkedHashSet<>();
  private int valueCount;

  Dependencies(Analyser analyser, String silo, List<String> declaredTables) {
    this.analyser = analyser;
    this.silo = silo;
    this.declaredTables = declaredTables;
  }

  /**
   * Adds a statement. It never throws: what cannot be understood is depended on more coarsely.
   *
   * @param parameters the JDBC values in order; null means SQL NULL, so pass any other object for a
   *     value that is not known, such as a stream
   */
  public TimeUse record(String sql, List<@Nullable Object> parameters) {
    Analyser.Prepared statement = analyser.prepare(silo, declaredTables, sql);
    AnchorValues spelt = new AnchorValues(statement.slots(), parameters);
    while (true) {
      Plan plan = statement.analysis().plan(spelt.unusable);
      List<Anchored> anchors = new ArrayList<>();
      for (Plan.Feed feed : plan.feeds()) {
        Set<List<String>> values = spelt.of(feed);
        if (values != null) {
          anchors.add(new Anchored(feed.anchor(), feed.columns(), values));
        }
      }
      if (anchors.size() == plan.feeds().size()) {
        add(plan, anchors);
        return statement.time();
      }
    }
  }

  /** Returns the shapes that the matcher must know before it can check the document. */
  public Set<Shape> shapes() {
    return Collections.unmodifiableSet(shapes.keySet());
  }

  /**
   * Returns each shape's id and anchor tags, sorted and distinct. Unfamiliar text costs a query.
   */
  public long[] tags(JdbcOperations jdbc, Digests digests) {
    LongStream.Builder tags = LongStream.builder();
    shapes.forEach((shape, anchors) -> {
      tags.add(shape.id());
      for (Anchored each : anchors.values()) {
        analyser
            .digests
            .digest(jdbc, digests, each.columns(), each.values(), column -> false)
            .forEach(value -> tags.add(each.anchor().tag(shape.id(), value)));
      }
    });
    return tags.build().sorted().distinct().toArray();
  }

  /** Returns a line for each way in which a changed row reaches the document. */
  public List<String> describe() {
    Set<String> lines = new LinkedHashSet<>();
    shapes.forEach((shape, anchors) -> {
      if (shape.everything()) {
        lines.add("every table: any row");
      }
      for (Route route : shape.routes()) {
        Anchored anchored = anchors.get(route.anchor());
        lines.add(route.describe() + (anchored == null ? "" : " is " + listed(anchored.values())));
      }
    });
    return List.copyOf(lines);
  }

  /** Returns each dependency on a whole table or on everything, with its reason. */
  public List<String> coarse() {
    return List.copyOf(coarse);
  }

  /** Returns what was read but sends no events, so that a change to it refreshes nothing. */
  public List<String> untracked() {
    return List.copyOf(untracked);
  }

  private void add(Plan plan, List<Anchored> anchors) {
    coarse.addAll(plan.coarse());
    untracked.addAll(plan.untracked());
    Shape shape = plan.shape();
    if (shape == null || widened.contains(shape)) {
      return;
    }
    Map<Route.Anchor, Anchored> known = shapes.computeIfAbsent(shape, key -> new LinkedHashMap<>());
    for (Anchored each : anchors) {
      Set<List<String>> values =
          known
              .computeIfAbsent(
                  each.anchor(), key -> new Anchored(key, each.columns(), new LinkedHashSet<>()))
              .values();
      valueCount -= values.size();
      values.addAll(each.values());
      valueCount += values.size();
    }
    while (valueCount > MAX_VALUES) {
      widen(Collections.max(shapes.keySet(), Comparator.comparingInt(this::valueCount)));
    }
  }

  private void widen(Shape shape) {
    valueCount -= valueCount(shape);
    shapes.remove(shape);
    widened.add(shape);
    shapes.putIfAbsent(shape.widened(), new LinkedHashMap<>());
    for (Route route : shape.routes()) {
      coarse.add(
          "all of %s, because the build looks up over %d values"
              .formatted(route.table(), MAX_VALUES));
    }
  }

  private int valueCount(Shape shape) {
    return shapes.getOrDefault(shape, Map.of()).values().stream()
        .mapToInt(each -> each.values().size())
        .sum();
  }

  private static String listed(Set<List<String>> values) {
    String shown =
        values.stream()
            .limit(VALUES_DESCRIBED)
            .map(value -> value.size() == 1 ? value.get(0) : "(" + String.join(", ", value) + ")")
            .collect(joining(" or "));
    int more = values.size() - VALUES_DESCRIBED;
    return values.isEmpty()
        ? "equal to NULL, which none is"
        : more > 0 ? shown + " or one of " + more + " more" : shown;
  }
}
