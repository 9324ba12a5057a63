package dev.silovator.tracking;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.silovator.events.Event;
import dev.silovator.schema.Column;
import dev.silovator.schema.Digests;
import dev.silovator.schema.Schema;
import dev.silovator.tracking.Changes.Change;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcOperations;

/**
 * Finds the tags that events reach, by walking from each changed row back to the anchors. It is
 * safe for many threads, and holds for one schema: make another after DDL.
 */
public final class Walker {
  /** A hop may find this many values, and more for each row that the round changed. */
  private static final int BASE_CAP = 50_000;

  private static final int CAP_PER_ROW = 20;
  private static final int SHAPES_REMEMBERED = 100_000;

  /** A walk under way, with the values that it has come to. */
  private record Walk(Shape shape, Route route, Set<List<String>> values) {}

  private final Schema schema;
  private final Digests digests;
  private final JdbcOperations jdbc;
  private final DigestCache digestCache = new DigestCache();
  private final Cache<Shape, Boolean> outdated =
      Caffeine.newBuilder().maximumSize(SHAPES_REMEMBERED).build();

  public Walker(Schema schema, Digests digests, JdbcOperations jdbc) {
    this.schema = schema;
    this.digests = digests;
    this.jdbc = jdbc;
  }

  /**
   * Returns what the events reach. The connection must already see their transactions. A walk that
   * MySQL refuses, or that fans out too far, reaches its whole shape; a lost connection is thrown.
   */
  public Reach reach(Collection<Shape> shapes, List<Event> events) {
    Changes changes = new Changes(schema, events);
    Set<Shape> whole = new HashSet<>();
    List<Walk> walks = new ArrayList<>();
    for (Shape shape : changes.any ? shapes : List.<Shape>of()) {
      if (!start(shape, changes, walks)) {
        whole.add(shape);
      }
    }
    int cap = BASE_CAP + CAP_PER_ROW * events.stream().mapToInt(event -> event.rows().size()).sum();
    Map<String, Set<Long>> tags = new HashMap<>();
    List<Walk> arrived = new ArrayList<>();
    boolean queried = false;
    for (int level = 0; !walks.isEmpty(); level++) {
      List<Walk> going = new ArrayList<>();
      for (Walk walk : walks) {
        if (!whole.contains(walk.shape()) && !walk.values().isEmpty()) {
          (walk.route().hops().size() == level ? arrived : going).add(walk);
        }
      }
      queried |= !going.isEmpty();
      walks = hop(going, level, cap, whole);
    }
    whole.forEach(shape -> tagsOf(shape, tags).add(shape.id()));
    arrived.stream()
        .filter(walk -> !whole.contains(walk.shape()))
        .forEach(walk -> tag(walk, tagsOf(walk.shape(), tags)));
    return new Reach(tags, queried, changes.rewritten);
  }

  /** Adds the shape's walks, or returns false if it is reached whole. */
  private boolean start(Shape shape, Changes changes, List<Walk> walks) {
    if (changes.everything
        || shape.everything()
        || outdated.get(shape, key -> key.outdated(schema))
        || shape.tables().stream().anyMatch(changes.reset::contains)) {
      return false;
    }
    for (Route route : shape.routes()) {
      Set<List<String>> values = new HashSet<>();
      for (Change change : changes.of(route.table())) {
        if (route.notices(change.changed())
            && (route.anchor() == null
                || !addValue(change.before(), route, values)
                || !addValue(change.after(), route, values))) {
          return false;
        }
      }
      walks.add(new Walk(shape, route, values));
    }
    return true;
  }

  /** Adds the value with which a row image starts the route, or returns false if it is unknown. */
  private static boolean addValue(
      @Nullable Map<String, @Nullable String> image, Route route, Set<List<String>> values) {
    if (image == null) {
      return true;
    }
    List<String> value = new ArrayList<>(route.from().size());
    for (String column : route.from()) {
      String spelling = image.get(column);
      if (spelling != null) {
        value.add(spelling);
      } else if (image.containsKey(column)) {
        // NULL equals nothing.
        return true;
      }
    }
    values.add(value);
    return value.size() == route.from().size();
  }

  private List<Walk> hop(List<Walk> walks, int level, int cap, Set<Shape> whole) {
    Map<HopQuery.Step, List<Walk>> steps = new LinkedHashMap<>();
    for (Walk walk : walks) {
      steps
          .computeIfAbsent(
              new HopQuery.Step(walk.route().hops().get(level), walk.values()),
              step -> new ArrayList<>())
          .add(walk);
    }
    List<@Nullable Set<List<String>>> results =
        new HopQuery(schema, jdbc, List.copyOf(steps.keySet()), cap).run();
    List<Walk> next = new ArrayList<>();
    int step = 0;
    for (List<Walk> sharing : steps.values()) {
      Set<List<String>> values = results.get(step++);
      for (Walk walk : sharing) {
        if (values == null) {
          whole.add(walk.shape());
        } else {
          next.add(new Walk(walk.shape(), walk.route(), values));
        }
      }
    }
    return next;
  }

  private void tag(Walk walk, Set<Long> tags) {
    Route route = walk.route();
    Route.Anchor anchor = requireNonNull(route.anchor());
    List<Column> from = Route.columns(schema, route.table(), route.from());
    Predicate<Integer> digested =
        column -> route.hops().isEmpty() && !from.get(column).travelsPlainly();
    for (List<String> value :
        digestCache.digest(jdbc, digests, anchor.stored(schema), walk.values(), digested)) {
      tags.add(anchor.tag(walk.shape().id(), value));
    }
  }

  private static Set<Long> tagsOf(Shape shape, Map<String, Set<Long>> tags) {
    return tags.computeIfAbsent(shape.silo(), silo -> new HashSet<>());
  }
}
