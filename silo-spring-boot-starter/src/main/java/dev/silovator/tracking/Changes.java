package dev.silovator.tracking;

import static java.util.stream.Collectors.toSet;

import dev.silovator.events.Event;
import dev.silovator.events.Kind;
import dev.silovator.events.Row;
import dev.silovator.schema.Column;
import dev.silovator.schema.ForeignKey;
import dev.silovator.schema.Schema;
import dev.silovator.schema.Table;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The rows that a round changes, with those that foreign-key actions changed without an event. */
final class Changes {
  /**
   * A changed row, or any number of rows that agree in the columns that are known.
   *
   * @param changed the updated columns; empty if the row came or went
   * @param before null for a new row
   * @param after null for a deleted row
   */
  record Change(
      List<String> changed,
      @Nullable Map<String, @Nullable String> before,
      @Nullable Map<String, @Nullable String> after) {}

  private record Child(String table, ForeignKey key) {}

  private record Pending(String table, Change change, boolean cascadesLogged) {}

  /** The tables and views in which anything may have changed. */
  final Set<String> reset = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

  final Set<String> rewritten = new TreeSet<>();
  boolean any;
  boolean everything;

  private final Schema schema;
  private final Map<String, List<Change>> rows = new HashMap<>();
  private final Map<String, List<Child>> children = new HashMap<>();
  private final Map<String, Set<String>> columnsByTable = new HashMap<>();
  private final Set<Pending> derived = new HashSet<>();
  private final Deque<Pending> pending = new ArrayDeque<>();

  Changes(Schema schema, List<Event> events) {
    this.schema = schema;
    events.stream().filter(event -> event.kind() != Kind.HEARTBEAT).forEach(this::add);
    while (!pending.isEmpty()) {
      Pending next = pending.remove();
      rows.computeIfAbsent(next.table(), table -> new ArrayList<>()).add(next.change());
      if (!next.cascadesLogged()) {
        findChildren(next.table()).forEach(child -> cascade(next.change(), child));
      }
    }
  }

  List<Change> of(String table) {
    return rows.getOrDefault(table, List.of());
  }

  private void add(Event event) {
    any = true;
    Kind kind = event.kind();
    if (event.table() == null) {
      everything = true;
      return;
    }
    String table = schema.spelling(event.table());
    if (kind == Kind.RESET || kind == Kind.SCHEMA) {
      reset.add(table);
    }
    if (kind == Kind.RESET) {
      // It may stand for updates and deletes that could not be decoded, and those cascade.
      for (Child child : findChildren(table)) {
        cascade(new Change(List.of(), Map.of(), null), child);
        cascade(new Change(child.key().parentColumns(), Map.of(), Map.of()), child);
      }
    }
    for (Row row : event.rows()) {
      pending.add(
          new Pending(
              table,
              new Change(
                  kind == Kind.UPDATE ? resolveColumns(table, row.changed()) : List.of(),
                  kind == Kind.CREATE ? null : row.before(),
                  kind == Kind.DELETE ? null : row.after()),
              event.cascadesLogged()));
    }
  }

  /** Returns {@code changed}, or every column if it has a name that the table does not have. */
  private List<String> resolveColumns(String table, List<String> changed) {
    Set<String> columns = columnsByTable.computeIfAbsent(table, this::listColumns);
    return columns.containsAll(changed) ? changed : List.copyOf(columns);
  }

  private Set<String> listColumns(String table) {
    Table definition = schema.tables().get(table);
    return definition == null
        ? Set.of()
        : definition.columns().stream().map(Column::name).collect(toSet());
  }

  private List<Child> findChildren(String parent) {
    return children.computeIfAbsent(
        parent,
        _ ->
            schema.tables().values().stream()
                .flatMap(table ->
                    table.foreignKeys().stream()
                        .filter(key -> schema.sameName(key.parent(), parent))
                        .map(key -> new Child(table.name(), key)))
                .toList());
  }

  /** Adds the child rows of a changed parent, of which only the foreign key is known. */
  private void cascade(Change parent, Child child) {
    ForeignKey key = child.key();
    Map<String, @Nullable String> parentBefore = parent.before();
    Map<String, @Nullable String> parentAfter = parent.after();
    String rule = parentAfter == null ? key.onDelete() : key.onUpdate();
    if (parentBefore == null
        || rule.equals("RESTRICT")
        || rule.equals("NO ACTION")
        || (parentAfter != null && Collections.disjoint(parent.changed(), key.parentColumns()))) {
      return;
    }
    Map<String, @Nullable String> before = inherited(parentBefore, key);
    if (before.containsValue(null)) {
      return;
    }
    Change change;
    if (rule.equals("CASCADE") && parentAfter == null) {
      change = new Change(List.of(), before, null);
    } else {
      Map<String, @Nullable String> after = new HashMap<>();
      if (rule.equals("SET NULL")) {
        key.columns().forEach(column -> after.put(column, null));
      } else if (rule.equals("CASCADE") && parentAfter != null) {
        after.putAll(inherited(parentAfter, key));
      }
      change = new Change(key.columns(), before, after);
      rewritten.add(child.table());
    }
    Pending next = new Pending(child.table(), change, false);
    if (derived.add(next)) {
      pending.add(next);
    }
  }

  private static Map<String, @Nullable String> inherited(
      Map<String, @Nullable String> parent, ForeignKey key) {
    Map<String, @Nullable String> image = new HashMap<>();
    for (int i = 0; i < key.columns().size(); i++) {
      if (parent.containsKey(key.parentColumns().get(i))) {
        image.put(key.columns().get(i), parent.get(key.parentColumns().get(i)));
      }
    }
    return image;
  }
}
