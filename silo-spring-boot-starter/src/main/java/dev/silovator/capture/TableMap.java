package dev.silovator.capture;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.shyiko.mysql.binlog.event.deserialization.ColumnType;
import com.mysql.cj.CharsetMapping;
import dev.silovator.schema.Identifiers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The description of a table that precedes its rows in the log. The client library's reader is not
 * used, because it decodes names in the platform's charset.
 */
final class TableMap {
  private static final long SIGNEDNESS = 1;
  private static final long DEFAULT_CHARSET = 2;
  private static final long COLUMN_CHARSET = 3;
  private static final long COLUMN_NAME = 4;

  private static final Set<ColumnType> WITH_SIGN =
      EnumSet.of(
          ColumnType.TINY,
          ColumnType.SHORT,
          ColumnType.INT24,
          ColumnType.LONG,
          ColumnType.LONGLONG,
          ColumnType.NEWDECIMAL,
          ColumnType.FLOAT,
          ColumnType.DOUBLE,
          ColumnType.YEAR);
  private static final Set<ColumnType> WITH_CHARSET =
      EnumSet.of(ColumnType.STRING, ColumnType.VARCHAR, ColumnType.BLOB, ColumnType.VECTOR);

  private final Body body;
  private final String database;
  private final String table;

  /** Reads the names from what follows the event's table id and flags. */
  TableMap(byte[] description) throws IOException {
    body = new Body(description);
    database = name(body);
    body.discard(1);
    table = name(body);
    body.discard(1);
  }

  String database() {
    return database;
  }

  String table() {
    return table;
  }

  /** Reads the columns, once. */
  List<Field> readFields() throws IOException {
    byte[] types = body.bytes(body.packed());
    Body sizes = new Body(body.bytes(body.packed()));
    body.discard((types.length + 7) / 8);
    Map<Long, Body> metadata = new HashMap<>();
    while (body.remaining() > 0) {
      metadata.put(body.number(1), new Body(body.bytes(body.packed())));
    }
    Body names = metadata.get(COLUMN_NAME);
    if (names == null) {
      throw new UndecodableException("its columns have no names; set binlog_row_metadata to FULL");
    }
    Body signs = metadata.getOrDefault(SIGNEDNESS, new Body(new byte[0]));
    List<Integer> collations = collations(metadata, types.length);

    List<Field> fields = new ArrayList<>();
    int numbers = 0;
    int texts = 0;
    long signBits = 0;
    for (byte code : types) {
      Shape shape = shape(code & 0xFF, sizes);
      boolean unsigned = false;
      if (WITH_SIGN.contains(shape.type)) {
        signBits = numbers++ % 8 == 0 ? signs.number(1) : signBits << 1;
        unsigned = (signBits & 0x80) != 0;
      }
      String charset =
          WITH_CHARSET.contains(shape.type) ? charset(collations, texts++) : Field.BINARY;
      String name = Identifiers.foldCase(name(names));
      fields.add(new Field(name, shape.type, shape.size, shape.scale, unsigned, charset));
    }
    return fields;
  }

  private record Shape(ColumnType type, int size, int scale) {}

  private static Shape shape(int code, Body sizes) throws IOException {
    ColumnType type = type(code);
    return switch (type) {
      case FLOAT, DOUBLE, BLOB, JSON, GEOMETRY, VECTOR, TIME_V2, DATETIME_V2, TIMESTAMP_V2 ->
          new Shape(type, (int) sizes.number(1), 0);
      case VARCHAR -> new Shape(type, (int) sizes.number(2), 0);
      case NEWDECIMAL -> new Shape(type, (int) sizes.number(1), (int) sizes.number(1));
      case BIT -> new Shape(type, (int) ((sizes.number(1) + 7) / 8 + sizes.number(1)), 0);
      case STRING -> {
        // The first byte is the real type (CHAR, ENUM or SET), with two bits of the length in it.
        int first = (int) sizes.number(1);
        yield new Shape(type(first | 0x30), ((~first & 0x30) << 4) | (int) sizes.number(1), 0);
      }
      default -> new Shape(type, 0, 0);
    };
  }

  private static ColumnType type(int code) throws UndecodableException {
    ColumnType type = ColumnType.byCode(code);
    if (type == null) {
      throw new UndecodableException("a column has the unknown type " + code);
    }
    return type;
  }

  /** Returns a collation for each column that has one: listed, or as a default with exceptions. */
  private static List<Integer> collations(Map<Long, Body> metadata, int columns)
      throws IOException {
    List<Integer> collations = new ArrayList<>();
    Body listed = metadata.get(COLUMN_CHARSET);
    while (listed != null && listed.remaining() > 0) {
      collations.add((int) listed.packed());
    }
    Body usual = metadata.get(DEFAULT_CHARSET);
    if (usual != null) {
      collations.addAll(Collections.nCopies(columns, (int) usual.packed()));
      while (usual.remaining() > 0) {
        collations.set((int) usual.packed(), (int) usual.packed());
      }
    }
    return collations;
  }

  private static String charset(List<Integer> collations, int index) throws UndecodableException {
    String charset =
        index < collations.size()
            ? CharsetMapping.getStaticMysqlCharsetNameForCollationIndex(collations.get(index))
            : null;
    if (charset == null) {
      throw new UndecodableException("a column has an unknown collation");
    }
    return charset;
  }

  private static String name(Body body) throws IOException {
    return new String(body.bytes(body.packed()), UTF_8);
  }
}
