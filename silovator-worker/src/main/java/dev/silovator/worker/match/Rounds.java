package dev.silovator.worker.match;

import dev.silovator.definition.Definition;
import dev.silovator.events.AmqpNames;
import dev.silovator.events.Event;
import dev.silovator.events.Kind;
import dev.silovator.events.Row;
import dev.silovator.schema.Schema;
import dev.silovator.store.Across;
import dev.silovator.store.Checkpoint;
import dev.silovator.store.Marks;
import dev.silovator.store.RecentTags;
import dev.silovator.tracking.Reach;
import dev.silovator.tracking.Shape;
import dev.silovator.tracking.Walker;
import dev.silovator.worker.log.RootWatch;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.util.StringUtils;

/** Turns each round of events into marks on documents. */
final class Rounds {

  private final Parts parts;
  private final Checkpoint start;
  private final ShapeBook book;
  private final Window window;
  private final Colleagues colleagues;
  private final Marker marker;

  /**
   * The shapes marked whole at one position. Each round of a large transaction reaches them again.
   */
  private final Set<Long> markedWhole = new HashSet<>();

  private long markedAt;
  private ForSchema current;
  private long schemaAt;

  private record ForSchema(Schema schema, Walker walker, List<RootWatch> roots) {}

  /**
   * What a round did.
   *
   * @param silos those with documents to hand out
   * @param tags all that it reached
   * @param queried whether a walk read MySQL
   */
  record Marked(Set<String> silos, List<Long> tags, boolean queried) {}

  Rounds(Parts parts, Checkpoint start, ShapeBook book, Window window, Marker marker) {
    this.parts = parts;
    this.start = start;
    this.book = book;
    this.window = window;
    this.colleagues = new Colleagues(parts.members());
    this.marker = marker;
    this.schemaAt = start.schemaAt();
    this.current = load(parts, start);
  }

  Schema schema() {
    return current.schema();
  }

  long schemaAt() {
    return schemaAt;
  }

  /** Marks what the events reach, as changed at a position that is at or after each of them. */
  Marked mark(List<Event> events, long position, long settled, boolean backlog) {
    if (events.isEmpty()) {
      return new Marked(marker.mark(List.of(), backlog), List.of(), false);
    }
    if (events.stream().anyMatch(event -> event.kind() == Kind.SCHEMA)) {
      current = load(parts, start.withSchemaAt(position));
      schemaAt = position;
    }
    Reach reach = current.walker().reach(book.all(), events);
    if (position != markedAt) {
      markedWhole.clear();
      markedAt = position;
    }
    List<Long> tags = new ArrayList<>();
    List<Across.Reached> reached = new ArrayList<>();
    reach
        .tagsBySilo()
        .forEach((silo, own) -> {
          tags.addAll(own);
          List<Long> unmarked =
              own.stream().filter(tag -> !RecentTags.isShape(tag) || markedWhole.add(tag)).toList();
          if (!unmarked.isEmpty()) {
            reached.add(
                new Across.Reached(silo, unmarked, change(silo, events, position, settled)));
          }
        });
    window.add(tags, position);
    Set<String> silos = marker.mark(reached, backlog);
    for (RootWatch watch : current.roots()) {
      Definition silo = watch.silo();
      RootWatch.Found found = watch.find(events, reach.rewrittenTables(), position, false);
      if (!found.keys().isEmpty()) {
        // During a deploy, for the other version too. A key that it has no root for is removed
        // again.
        List<String> ids =
            colleagues.versionsOf(silo).stream()
                .flatMap(version -> found.keys().stream().map(key -> version + ":" + key))
                .toList();
        parts
            .store()
            .documents(silo.name())
            .marks()
            .expect(ids, change(silo.name(), events, position, settled));
        silos.add(silo.name());
      }
      if (found.unnamed()) {
        parts.routine().fill(silo, start.epoch());
      }
    }
    return new Marked(silos, tags, reach.queried());
  }

  private Marks.Change change(String silo, List<Event> events, long position, long settled) {
    Set<String> tables =
        book.all().stream()
            .filter(shape -> shape.silo().equals(silo))
            .map(Shape::tables)
            .flatMap(Set::stream)
            .collect(Collectors.toSet());
    List<Event> read =
        events.stream()
            .filter(event -> event.table() == null || tables.contains(event.table()))
            .toList();
    List<Event> causes = read.isEmpty() ? events : read;
    return new Marks.Change(
        start.epoch(), position, settled, causes.get(0).time(), describe(causes));
  }

  private static String describe(List<Event> events) {
    Event first = events.get(0);
    Event last = events.get(events.size() - 1);
    if (events.size() == 1 && first.rows().size() == 1) {
      Row row = first.rows().get(0);
      String columns = row.changed().isEmpty() ? "" : " (" + String.join(", ", row.changed()) + ")";
      return StringUtils.truncate(
              first.kind().label() + " of " + first.table() + " " + row.key() + columns, 300)
          + " at position "
          + first.position()
          + ", "
          + first.time();
    }
    String kinds =
        events.stream()
            .map(AmqpNames::routingKey)
            .distinct()
            .limit(5)
            .collect(Collectors.joining(", "));
    String positions =
        first.position() == last.position()
            ? "position " + last.position()
            : "positions " + first.position() + " to " + last.position();
    return "one of the changes (" + kinds + ") at " + positions + ", " + last.time();
  }

  private static ForSchema load(Parts parts, Checkpoint checkpoint) {
    Schema schema = Schema.load(parts.pools().jdbc());
    return new ForSchema(
        schema,
        new Walker(schema, checkpoint.digests(), parts.pools().jdbc()),
        RootWatch.all(
            parts.definitions().all(), parts.keys(), parts.model().factory(), schema, checkpoint));
  }
}
