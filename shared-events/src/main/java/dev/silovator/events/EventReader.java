package dev.silovator.events;

import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Turns a JSON tree into an event, with no coercion between types. */
final class EventReader {
  private EventReader() {}

  static Event read(JsonNode json) {
    expect(json, "the message", JsonNode::isObject, "an object");
    long format = count(json, "format", Integer.MAX_VALUE);
    if (format != Event.FORMAT) {
      throw new MalformedEventException(
          "its format is %d, and this release reads only %d".formatted(format, Event.FORMAT));
    }
    Kind kind = kind(text(json, "kind"));
    String table = textOrNull(json.path("table"), "table");
    List<Row> rows = list(json, "rows", EventReader::row);
    boolean crud = kind == Kind.CREATE || kind == Kind.UPDATE || kind == Kind.DELETE;
    if (crud && table == null) {
      throw new MalformedEventException("table is null in a " + kind.label());
    }
    if (!crud && !rows.isEmpty()) {
      throw new MalformedEventException("rows is not empty in a " + kind.label());
    }
    return new Event(
        Event.FORMAT,
        expect(json.path("epoch"), "epoch", EventReader::isLong, "a 64-bit integer").longValue(),
        count(json, "position", Long.MAX_VALUE),
        text(json, "gtids"),
        time(text(json, "time")),
        chain(expect(json.path("chain"), "chain", JsonNode::isObject, "an object")),
        table,
        kind,
        rows,
        readOptionalBoolean(json, "cascadesLogged"));
  }

  private static boolean readOptionalBoolean(JsonNode parent, String name) {
    return parent.has(name)
        && expect(parent.path(name), name, JsonNode::isBoolean, "true or false").booleanValue();
  }

  private static Chain chain(JsonNode json) {
    return new Chain(
        text(json, "publisher"),
        count(json, "previous", Long.MAX_VALUE),
        (int) count(json, "part", Integer.MAX_VALUE),
        expect(json.path("last"), "last", JsonNode::isBoolean, "true or false").booleanValue());
  }

  private static Row row(JsonNode json) {
    expect(json, "a row", JsonNode::isObject, "an object");
    Map<String, @Nullable String> key = columns(json, "key");
    if (key.containsValue(null)) {
      throw new MalformedEventException("key holds a null");
    }
    return new Row(
        key,
        list(
            json,
            "changed",
            name -> expect(name, "a name in changed", JsonNode::isString, "text").stringValue()),
        columns(json, "before"),
        columns(json, "after"));
  }

  private static Map<String, @Nullable String> columns(JsonNode row, String name) {
    Map<String, @Nullable String> columns = new LinkedHashMap<>();
    String subject = "a value in " + name;
    expect(row.path(name), name, JsonNode::isObject, "an object")
        .forEachEntry((column, value) -> columns.put(column, textOrNull(value, subject)));
    return Collections.unmodifiableMap(columns);
  }

  private static <T> List<T> list(JsonNode parent, String name, Function<JsonNode, T> element) {
    List<T> list = new ArrayList<>();
    for (JsonNode json : expect(parent.path(name), name, JsonNode::isArray, "a list")) {
      list.add(element.apply(json));
    }
    return List.copyOf(list);
  }

  private static Kind kind(String label) {
    for (Kind kind : Kind.values()) {
      if (kind.label().equals(label)) {
        return kind;
      }
    }
    throw new MalformedEventException("kind is unknown: %.40s".formatted(label));
  }

  private static Instant time(String text) {
    try {
      return Instant.parse(text);
    } catch (DateTimeParseException e) {
      throw new MalformedEventException("time is not an ISO 8601 instant", e);
    }
  }

  private static long count(JsonNode parent, String name, long max) {
    long count =
        expect(parent.path(name), name, EventReader::isLong, "a 64-bit integer").longValue();
    if (count < 0 || count > max) {
      throw new MalformedEventException("%s is %d, outside 0 to %d".formatted(name, count, max));
    }
    return count;
  }

  private static boolean isLong(JsonNode json) {
    return json.isInt() || json.isLong();
  }

  private static String text(JsonNode parent, String name) {
    return expect(parent.path(name), name, JsonNode::isString, "text").stringValue();
  }

  private static @Nullable String textOrNull(JsonNode json, String subject) {
    return json.isNull()
        ? null
        : expect(json, subject, JsonNode::isString, "text or null").stringValue();
  }

  private static JsonNode expect(
      JsonNode json, String subject, Predicate<JsonNode> test, String expected) {
    if (!test.test(json)) {
      throw new MalformedEventException(
          subject + (json.isMissingNode() ? " is missing" : " is not " + expected));
    }
    return json;
  }
}
