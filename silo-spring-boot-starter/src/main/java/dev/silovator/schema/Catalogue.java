package dev.silovator.schema;

import static java.util.Objects.requireNonNull;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.springframework.jdbc.core.JdbcOperations;

/** Reads a {@link Schema} from {@code information_schema}. */
final class Catalogue {
  private static final String COLUMNS =
      """
      select c.table_name, lower(c.column_name), c.data_type, c.column_type, c.character_set_name,
             c.collation_name, c.extra, nullif(c.generation_expression, ''), c.column_name
      from information_schema.columns c
      where c.table_schema = database()
      order by c.table_name, c.ordinal_position\
      """;
  private static final String INDEXES =
      """
      select table_name, index_name, non_unique, lower(column_name), lower(expression), expression
      from information_schema.statistics where table_schema = database()
      order by table_name, index_name, seq_in_index\
      """;
  private static final String FOREIGN_KEYS =
      """
      select k.table_name, k.constraint_name, lower(k.column_name), k.referenced_table_name,
             lower(k.referenced_column_name), r.delete_rule, r.update_rule
      from information_schema.key_column_usage k
      join information_schema.referential_constraints r on r.constraint_schema = k.constraint_schema
        and r.constraint_name = k.constraint_name and r.table_name = k.table_name
      where k.table_schema = database() and k.referenced_table_schema = database()
      order by k.table_name, k.constraint_name, k.ordinal_position\
      """;
  private static final String ROUTINES =
      """
      select lower(routine_name), routine_type = 'FUNCTION', coalesce(routine_definition, '')
      from information_schema.routines where routine_schema = database()\
      """;

  private static final String STORAGE =
      """
      select table_name, upper(engine), create_options like '%partitioned%'
      from information_schema.tables where table_schema = database() and engine is not null\
      """;
  private static final String CHILDREN_OF_OTHER_DATABASES =
      """
      select table_name from information_schema.referential_constraints
      where constraint_schema = database() and unique_constraint_schema <> database()
        and (delete_rule in ('CASCADE', 'SET NULL') or update_rule in ('CASCADE', 'SET NULL'))\
      """;

  private final JdbcOperations jdbc;
  private final Set<String> revisedTables = new HashSet<>();
  private final Map<String, Draft> drafts = new HashMap<>();

  Catalogue(JdbcOperations jdbc) {
    this.jdbc = jdbc;
  }

  Schema read() {
    jdbc.query(INDEXES, this::addIndexPart);
    jdbc.query(FOREIGN_KEYS, this::addForeignKeyPart);
    jdbc.query(COLUMNS, this::addColumn);

    boolean ignoresCase = !"0".equals(text("select @@lower_case_table_names"));
    Comparator<String> names =
        ignoresCase ? Identifiers.CASE_INSENSITIVE_ORDER : Comparator.naturalOrder();
    Map<String, Table> tables = new TreeMap<>(names);
    drafts.forEach((name, draft) -> {
      if (!draft.columns.isEmpty()) {
        tables.put(name, draft.toTable(name));
      }
    });
    Map<String, String> views = new TreeMap<>(names);
    jdbc.query(
        "select table_name, view_definition from information_schema.views where table_schema = database()",
        row -> {
          views.put(row.getString(1), row.getString(2));
        });
    Map<String, List<String>> viewColumns = new TreeMap<>(names);
    for (String view : views.keySet()) {
      Table columns = tables.remove(view);
      if (columns != null) {
        viewColumns.put(view, columns.columns().stream().map(Column::name).toList());
      }
    }
    Set<String> functions = new TreeSet<>(Identifiers.ROUTINE_ORDER);
    Map<String, String> routines = new TreeMap<>(Identifiers.ROUTINE_ORDER);
    jdbc.query(
        ROUTINES,
        row -> {
          if (row.getBoolean(2)) {
            functions.add(row.getString(1));
          }
          routines.merge(
              row.getString(1),
              row.getString(3),
              (one, other) -> one.isEmpty() || other.isEmpty() ? "" : one + "\n" + other);
        });
    Map<String, TableStorage> storage = new TreeMap<>(names);
    jdbc.query(
        STORAGE,
        row -> {
          storage.put(row.getString(1), new TableStorage(row.getString(2), row.getBoolean(3)));
        });
    findRevisedTables(tables, storage);
    return new Schema(
        text("select database()"),
        tables,
        views,
        viewColumns,
        functions,
        routines,
        ignoresCase,
        storage,
        Set.copyOf(revisedTables));
  }

  private void findRevisedTables(Map<String, Table> tables, Map<String, TableStorage> storage) {
    revisedTables.addAll(jdbc.queryForList(CHILDREN_OF_OTHER_DATABASES, String.class));
    storage.forEach((name, tableStorage) -> {
      if (tableStorage.isMerge() || tableStorage.isFederated()) {
        revisedTables.add(name);
      }
    });
    tables.values().stream()
        .filter(Catalogue::hasEncodedColumnReference)
        .map(Table::name)
        .forEach(revisedTables::add);
  }

  /** Returns whether a generated column has an input whose name appears only after decoding. */
  private static boolean hasEncodedColumnReference(Table table) {
    return table.columns().stream()
        .map(Column::expression)
        .filter(Objects::nonNull)
        .anyMatch(expression ->
            table.columns().stream()
                .map(Column::name)
                .anyMatch(name ->
                    Identifiers.referencesColumn(expression, name)
                        && !Identifiers.foldCase(expression).contains(Schema.quote(name))));
  }

  private void addIndexPart(ResultSet row) throws SQLException {
    Draft draft = draft(row.getString(1));
    String column = row.getString(4);
    if (column == null) {
      draft.indexedExpressions.add(row.getString(6));
      column = row.getString(5);
    }
    draft.indexed.add(column);
    if (!row.getBoolean(3)) {
      draft.uniqueKeys.computeIfAbsent(row.getString(2), index -> new ArrayList<>()).add(column);
    }
    if (row.getString(2).equals("PRIMARY")) {
      draft.keys.add(column);
    }
  }

  private void addForeignKeyPart(ResultSet row) throws SQLException {
    Draft child = draft(row.getString(1));
    ForeignKey empty =
        new ForeignKey(
            new ArrayList<>(),
            row.getString(4),
            new ArrayList<>(),
            row.getString(6),
            row.getString(7));
    ForeignKey key = child.foreignKeys.computeIfAbsent(row.getString(2), name -> empty);
    key.columns().add(row.getString(3));
    key.parentColumns().add(row.getString(5));
    child.keys.add(row.getString(3));
    draft(key.parent()).keys.add(row.getString(5));
  }

  private void addColumn(ResultSet row) throws SQLException {
    Draft draft = draft(row.getString(1));
    String name = row.getString(2);
    boolean indexed =
        draft.indexed.contains(name)
            || draft.indexedExpressions.stream()
                .anyMatch(sql -> Identifiers.referencesColumn(sql, name));
    if (!name.equals(row.getString(9).toLowerCase(Locale.ROOT))) {
      revisedTables.add(row.getString(1));
    }
    draft.columns.add(
        new Column(
            name,
            row.getString(3),
            row.getString(4),
            row.getString(5),
            row.getString(6),
            indexed,
            draft.keys.contains(name),
            row.getString(7).contains("VIRTUAL"),
            row.getString(7).contains("INVISIBLE"),
            row.getString(8)));
  }

  private Draft draft(String table) {
    return drafts.computeIfAbsent(table, name -> new Draft());
  }

  private String text(String sql) {
    return requireNonNull(jdbc.queryForObject(sql, String.class), sql);
  }

  private static final class Draft {
    final List<Column> columns = new ArrayList<>();
    final Set<String> indexed = new HashSet<>();
    final List<String> indexedExpressions = new ArrayList<>();
    final Set<String> keys = new HashSet<>();
    final Map<String, List<String>> uniqueKeys = new TreeMap<>();
    final Map<String, ForeignKey> foreignKeys = new TreeMap<>();

    Table toTable(String name) {
      return new Table(
          name,
          List.copyOf(columns),
          uniqueKeys.getOrDefault("PRIMARY", List.of()),
          List.copyOf(uniqueKeys.values()),
          List.copyOf(foreignKeys.values()));
    }
  }
}
