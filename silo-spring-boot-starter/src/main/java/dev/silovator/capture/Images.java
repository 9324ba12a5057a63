package dev.silovator.capture;

import dev.silovator.capture.Layout.Carried;
import dev.silovator.capture.Layout.Change;
import dev.silovator.events.Row;
import dev.silovator.schema.Digests;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.JdbcOperations;

/** Spells and digests the values of many rows together, since a column of text costs a query. */
final class Images {
  private static final int VALUES_PER_QUERY = 256;

  private final JdbcOperations jdbc;
  private final Digests digests;

  Images(JdbcOperations jdbc, Digests digests) {
    this.jdbc = jdbc;
    this.digests = digests;
  }

  /** Returns the rows of the changes, in order. */
  List<Row> rows(Layout layout, List<Change> changes) throws IOException {
    List<Map<Cell, String>> spellings = new ArrayList<>();
    for (Carried column : layout.carried()) {
      try {
        spellings.add(spell(column, distinctValues(changes, spellings.size())));
      } catch (DataAccessException e) {
        // MySQL's message can quote a value, so neither it nor the exception is passed on.
        throw new IOException(
            "Could not have MySQL convert or digest %s.%s: %s%s"
                .formatted(
                    layout.table().name(),
                    column.field().name(),
                    e.getClass().getSimpleName(),
                    e.getCause() instanceof SQLException sql
                        ? ", error " + sql.getErrorCode() + ", SQL state " + sql.getSQLState()
                        : ""));
      }
    }
    List<Row> rows = new ArrayList<>(changes.size());
    for (Change change : changes) {
      Map<String, @Nullable String> before = image(layout, change.before(), spellings);
      Map<String, @Nullable String> after = image(layout, change.after(), spellings);
      Map<String, String> key = key(layout, change.after().isEmpty() ? before : after);
      rows.add(new Row(key, change.changed(), before, after));
    }
    return rows;
  }

  private static Map<Cell, byte[]> distinctValues(List<Change> changes, int column) {
    Map<Cell, byte[]> values = new LinkedHashMap<>();
    for (Change change : changes) {
      for (List<Cell> image : List.of(change.before(), change.after())) {
        byte[] value = image.isEmpty() ? null : image.get(column).value();
        if (value != null) {
          values.put(image.get(column), value);
        }
      }
    }
    return values;
  }

  private Map<Cell, String> spell(Carried column, Map<Cell, byte[]> values) {
    Field field = column.field();
    List<byte[]> raw = new ArrayList<>(values.values());
    var bytes = (field.needsTranscoding() ? toUtf8(field.charset(), raw) : raw).iterator();
    Map<Cell, String> spellings = new LinkedHashMap<>();
    for (Cell cell : values.keySet()) {
      byte[] value = bytes.next();
      String spelling = value == null ? null : field.spell(value);
      if (spelling != null) {
        spellings.put(cell, spelling);
      }
    }
    if (!column.column().travelsPlainly() && !spellings.isEmpty()) {
      var digested = digests.of(jdbc, column.column(), List.copyOf(spellings.values())).iterator();
      spellings.replaceAll((cell, spelling) -> digested.next());
    }
    return spellings;
  }

  // Java's tables differ from MySQL's for most older charsets, latin1 among them.
  private List<byte[]> toUtf8(String charset, List<byte[]> values) {
    String convert =
        "cast(convert(convert(unhex(?) using " + charset + ") using utf8mb4) as binary)";
    List<byte[]> converted = new ArrayList<>();
    for (int from = 0; from < values.size(); from += VALUES_PER_QUERY) {
      List<byte[]> chunk = values.subList(from, Math.min(values.size(), from + VALUES_PER_QUERY));
      jdbc.query(
          "select " + String.join(",", Collections.nCopies(chunk.size(), convert)),
          row -> {
            for (int i = 1; i <= chunk.size(); i++) {
              converted.add(row.getBytes(i));
            }
          },
          chunk.stream().map(HexFormat.of()::formatHex).toArray());
    }
    return converted;
  }

  private static Map<String, @Nullable String> image(
      Layout layout, List<Cell> cells, List<Map<Cell, String>> spellings) {
    Map<String, @Nullable String> image = new LinkedHashMap<>();
    for (int i = 0; i < cells.size(); i++) {
      String spelling = spellings.get(i).get(cells.get(i));
      if (spelling != null || cells.get(i).isNull()) {
        image.put(layout.carried().get(i).column().name(), spelling);
      }
    }
    return Collections.unmodifiableMap(image);
  }

  /** Returns the whole primary key or nothing, since a part of one would name the wrong rows. */
  private static Map<String, String> key(Layout layout, Map<String, @Nullable String> image) {
    Map<String, String> key = new LinkedHashMap<>();
    for (String column : layout.table().primaryKey()) {
      String value = image.get(column);
      if (value == null) {
        return Map.of();
      }
      key.put(column, value);
    }
    return Collections.unmodifiableMap(key);
  }
}
