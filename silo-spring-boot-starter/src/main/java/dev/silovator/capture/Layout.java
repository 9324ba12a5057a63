package dev.silovator.capture;

import com.github.shyiko.mysql.binlog.event.deserialization.ColumnType;
import dev.silovator.events.Kind;
import dev.silovator.schema.Column;
import dev.silovator.schema.Table;
import dev.silovator.schema.ValueKind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** Reads the rows of one table, and keeps of each only the values that may leave MySQL. */
final class Layout {
  /** What JSON adds to a name and a value, or a digest to a short value. */
  private static final int OVERHEAD_BYTES = 24;

  private static final long PARTIAL_JSON_OPTION = 1;

  /** A column that travels, and its place in the log's rows. */
  record Carried(int index, Field field, Column column) {}

  /**
   * A row whose values are not yet spelt.
   *
   * @param before a cell for each carried column, or none for a create
   * @param after likewise, or none for a delete
   * @param size roughly what it adds to a message, in bytes
   */
  record Change(List<String> changed, List<Cell> before, List<Cell> after, int size) {}

  private final Table table;
  private final List<Field> fields;
  private final int[] jsonIndexes;
  private final List<Carried> carried = new ArrayList<>();

  Layout(Table table, List<Field> fields) {
    this.table = table;
    this.fields = fields;
    this.jsonIndexes =
        IntStream.range(0, fields.size())
            .filter(i -> fields.get(i).type() == ColumnType.JSON)
            .toArray();
    for (int i = 0; i < fields.size(); i++) {
      Field field = fields.get(i);
      Column column = table.column(field.name());
      // A column of another kind has been redefined since, and that DDL is still to come.
      if (column != null && column.travels() && column.kind() == field.kind()) {
        carried.add(new Carried(i, field, column));
      }
    }
  }

  Table table() {
    return table;
  }

  List<Carried> carried() {
    return carried;
  }

  /** Reads what lies between a rows event's flags and its first row. */
  void readHeader(Kind kind, Body event) throws IOException {
    event.discard(event.number(2) - 2);
    if (event.packed() != fields.size()) {
      throw new UndecodableException("a row does not have the columns of its table");
    }
    for (int images = kind == Kind.UPDATE ? 2 : 1; images > 0; images--) {
      if (bitmap(event).nextClearBit(0) < fields.size()) {
        throw new UndecodableException("a row image is partial; set binlog_row_image to FULL");
      }
    }
  }

  Change readRow(Kind kind, boolean partialJson, Body event) throws IOException {
    List<Cell> before = kind == Kind.CREATE ? List.of() : image(event);
    List<Cell> after =
        kind == Kind.DELETE
            ? List.of()
            : partialJson ? readPartialImage(before, event) : image(event);
    List<String> changed = new ArrayList<>();
    int size = OVERHEAD_BYTES;
    for (int i = 0; kind == Kind.UPDATE && i < fields.size(); i++) {
      if (!before.get(i).equals(after.get(i))) {
        changed.add(fields.get(i).name());
        size += fields.get(i).name().length() + 3;
      }
    }
    size += size(before) + size(after);
    return new Change(List.copyOf(changed), keep(before), keep(after), size);
  }

  private List<Cell> image(Body event) throws IOException {
    BitSet nulls = bitmap(event);
    List<Cell> cells = new ArrayList<>(fields.size());
    for (int i = 0; i < fields.size(); i++) {
      cells.add(nulls.get(i) ? Cell.NULL : fields.get(i).read(event));
    }
    return cells;
  }

  /**
   * Reads an after-image in which a JSON value may be a list of modifications. JSON values are not
   * captured, so it only matters whether that list is empty.
   */
  private List<Cell> readPartialImage(List<Cell> before, Body event) throws IOException {
    long options = event.packed();
    if (options == 0) {
      return image(event);
    }
    if (options != PARTIAL_JSON_OPTION) {
      throw new UndecodableException("a row has the unknown value options " + options);
    }
    BitSet partial = BitSet.valueOf(event.bytes((jsonIndexes.length + 7) / 8));
    List<Cell> after = image(event);
    for (int i = 0; i < jsonIndexes.length; i++) {
      Cell cell = after.get(jsonIndexes[i]);
      if (partial.get(i) && !cell.isNull() && cell.size() == 0) {
        after.set(jsonIndexes[i], before.get(jsonIndexes[i]));
      }
    }
    return after;
  }

  private BitSet bitmap(Body event) throws IOException {
    return BitSet.valueOf(event.bytes((fields.size() + 7) / 8));
  }

  private List<Cell> keep(List<Cell> image) {
    List<Cell> kept = new ArrayList<>(carried.size());
    if (!image.isEmpty()) {
      carried.forEach(column -> kept.add(image.get(column.index)));
    }
    return kept;
  }

  private int size(List<Cell> image) {
    int size = 0;
    for (int i = 0; !image.isEmpty() && i < carried.size(); i++) {
      Carried column = carried.get(i);
      int value = image.get(column.index).size() * (column.field.kind() == ValueKind.TEXT ? 1 : 2);
      int appearances = column.column.key() ? 2 : 1;
      size += appearances * (OVERHEAD_BYTES + column.field.name().length() + value);
    }
    return size;
  }
}
