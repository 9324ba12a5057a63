package dev.silovator.tracking;

import static java.util.Objects.requireNonNull;

import dev.silovator.schema.Hashes;
import dev.silovator.schema.Identifiers;
import dev.silovator.schema.Schema;
import dev.silovator.schema.Table;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/**
 * What one statement of one silo reads, and how a changed row leads back to its anchors. It holds
 * no values, so all documents that ran the statement share it.
 */
public final class Shape {
  private static final JsonMapper JSON = JsonMapper.builder().build();

  /** Part of the fingerprint of a relation for which stored shapes may be incorrect. */
  private static final String REVISION = "#2";

  /**
   * The stored form.
   *
   * @param everything whether any change to any table reaches the shape
   * @param relations the fingerprint of each table and view; empty for a name that was unknown
   * @param builtIns the functions that were taken not to be stored ones
   */
  record Definition(
      String silo,
      boolean everything,
      List<Route> routes,
      Map<String, String> relations,
      List<String> builtIns) {}

  private final Definition definition;
  private final String json;
  private final long id;

  private Shape(Definition given) {
    this.definition =
        new Definition(
            requireNonNull(given.silo()),
            given.everything(),
            Route.merge(given.routes()),
            new TreeMap<>(given.relations()),
            List.copyOf(given.builtIns()));
    this.json = JSON.writeValueAsString(definition);
    this.id = Hashes.of(json) & ~1L;
  }

  static Shape of(
      String silo, Schema schema, List<Route> routes, Set<String> relations, Set<String> calls) {
    Map<String, String> fingerprints = new TreeMap<>();
    relations.forEach(name -> fingerprints.put(name, fingerprint(schema, name)));
    List<String> builtIns =
        calls.stream().filter(name -> !schema.functions().contains(name)).sorted().toList();
    return new Shape(new Definition(silo, false, routes, fingerprints, builtIns));
  }

  static Shape everything(String silo) {
    return new Shape(new Definition(silo, true, List.of(), Map.of(), List.of()));
  }

  /** Reads what {@link #toJson()} wrote, or throws {@link IllegalArgumentException}. */
  public static Shape fromJson(String json) {
    try {
      Definition read = JSON.readValue(json, Definition.class);
      if (read == null
          || read.silo() == null
          || read.routes() == null
          || read.relations() == null
          || read.builtIns() == null) {
        throw new IllegalArgumentException("Not a shape: a field is missing from " + json);
      }
      return new Shape(read);
    } catch (JacksonException e) {
      throw new IllegalArgumentException("Not a shape: " + e.getOriginalMessage(), e);
    }
  }

  public String toJson() {
    return json;
  }

  /** Returns the tag that stands for the whole shape. It is even, and anchor tags are odd. */
  public long id() {
    return id;
  }

  public String silo() {
    return definition.silo();
  }

  /** Returns the number of queries in its longest walk. */
  public int depth() {
    return routes().stream().mapToInt(route -> route.hops().size()).max().orElse(0);
  }

  /** Returns whether it depends on some table whole, or on all. */
  public boolean coarse() {
    return everything() || routes().stream().anyMatch(route -> route.anchor() == null);
  }

  /**
   * Returns whether such a change can matter to it. Pass no columns for a row that was created or
   * deleted, and for a change to a whole table or view.
   */
  public boolean reads(String table, Collection<String> changedColumns) {
    if (everything() || changedColumns.isEmpty()) {
      return everything() || tables().stream().anyMatch(table::equalsIgnoreCase);
    }
    List<String> changed = changedColumns.stream().map(Identifiers::foldCase).toList();
    return routes().stream()
        .anyMatch(route -> route.table().equalsIgnoreCase(table) && route.notices(changed));
  }

  /** Returns the tables and views that it names. A shape that depends on everything names none. */
  public Set<String> tables() {
    return Collections.unmodifiableSet(definition.relations().keySet());
  }

  /** Returns whether something that it reads is defined otherwise than when it was analysed. */
  public boolean outdated(Schema schema) {
    return definition.relations().entrySet().stream()
            .anyMatch(entry -> !entry.getValue().equals(fingerprint(schema, entry.getKey())))
        || definition.builtIns().stream().anyMatch(schema.functions()::contains);
  }

  boolean everything() {
    return definition.everything();
  }

  List<Route> routes() {
    return definition.routes();
  }

  /** Returns the shape that reads the same columns and needs no anchor values. */
  Shape widened() {
    List<Route> whole =
        routes().stream().map(route -> Route.whole(route.table(), route.reads())).toList();
    return new Shape(
        new Definition(silo(), everything(), whole, definition.relations(), definition.builtIns()));
  }

  private static String fingerprint(Schema schema, String name) {
    Table table = schema.tables().get(name);
    String view = schema.views().get(name);
    if (table == null && view == null) {
      return "";
    }
    Object definition = table != null ? table : Arrays.asList(view, schema.viewColumns().get(name));
    boolean revised =
        table != null
            ? schema.revisedTables().contains(table.name())
            : ViewLiterals.hasLossyValue(requireNonNull(view));
    return HexFormat.of()
        .toHexDigits(Hashes.of(JSON.writeValueAsString(definition) + (revised ? REVISION : "")));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Shape shape && id == shape.id;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(id);
  }

  @Override
  public String toString() {
    return json;
  }
}
