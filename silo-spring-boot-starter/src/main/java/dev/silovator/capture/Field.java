package dev.silovator.capture;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.shyiko.mysql.binlog.event.deserialization.AbstractRowsEventDataDeserializer;
import com.github.shyiko.mysql.binlog.event.deserialization.ColumnType;
import dev.silovator.schema.ValueKind;
import java.io.IOException;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A column as the binary log describes it, which may be older than the catalogue.
 *
 * @param size a string's greatest length in bytes, the width of a blob's length, a decimal's
 *     precision, a time's fractional digits, or the width of a BIT, ENUM or SET
 * @param scale a decimal's digits after the point
 * @param charset MySQL's name for it, or {@code binary}
 */
record Field(String name, ColumnType type, int size, int scale, boolean unsigned, String charset) {
  static final String BINARY = "binary";

  /** The bytes that hold up to eight leftover digits of a decimal. */
  private static final int[] DIGIT_BYTES = {0, 1, 1, 2, 2, 3, 3, 4, 4};

  /** Reads this column's value from a row image. */
  Cell read(Body row) throws IOException {
    long length =
        switch (type) {
          case TINY, YEAR -> 1;
          case SHORT -> 2;
          case INT24, DATE, NEWDATE, TIME -> 3;
          case LONG, FLOAT, TIMESTAMP -> 4;
          case LONGLONG, DOUBLE, DATETIME -> 8;
          case TIME_V2 -> 3 + fractionBytes();
          case TIMESTAMP_V2 -> 4 + fractionBytes();
          case DATETIME_V2 -> 5 + fractionBytes();
          case NEWDECIMAL -> decimalBytes(size - scale) + decimalBytes(scale);
          case BIT, ENUM, SET -> size;
          case STRING, VARCHAR -> row.number(size < 256 ? 1 : 2);
          case BLOB, JSON, GEOMETRY, VECTOR -> row.number(size);
          default -> throw new UndecodableException("column " + name + " has the type " + type);
        };
    return Cell.read(row.slice(length));
  }

  @Nullable ValueKind kind() {
    return switch (type) {
      case TINY, SHORT, INT24, LONG, LONGLONG, NEWDECIMAL -> ValueKind.NUMBER;
      case STRING, VARCHAR, BLOB -> charset.equals(BINARY) ? ValueKind.BYTES : ValueKind.TEXT;
      case DATE, NEWDATE -> ValueKind.DATE;
      case DATETIME_V2 -> ValueKind.DATETIME;
      default -> null;
    };
  }

  /** Returns whether this is text that only the server can be trusted to decode. */
  boolean needsTranscoding() {
    return kind() == ValueKind.TEXT && !charset.startsWith("utf8") && !charset.equals("ascii");
  }

  /** Spells a value, whose text must be in UTF-8 by now. Returns null if it has no spelling. */
  @Nullable String spell(byte[] raw) {
    ValueKind kind = kind();
    if (kind == null) {
      return null;
    }
    try {
      Object value =
          switch (kind) {
            case NUMBER -> number(raw);
            case TEXT -> text(raw);
            // The log drops the zeros that pad a BINARY.
            case BYTES -> type == ColumnType.STRING ? Arrays.copyOf(raw, size) : raw;
            case DATE -> date((int) Body.littleEndian(raw));
            case DATETIME -> dateTime(raw);
          };
      return value == null ? null : kind.spell(value);
    } catch (DateTimeException zeroOrInvalidDate) {
      return null;
    }
  }

  private Number number(byte[] raw) {
    if (type == ColumnType.NEWDECIMAL) {
      return AbstractRowsEventDataDeserializer.asBigDecimal(size, scale, raw.clone());
    }
    long bits = Body.littleEndian(raw);
    if (unsigned) {
      return bits >= 0 ? Long.valueOf(bits) : new BigInteger(Long.toUnsignedString(bits));
    }
    int unusedBits = Long.SIZE - Byte.SIZE * raw.length;
    return (bits << unusedBits) >> unusedBits;
  }

  private static @Nullable String text(byte[] raw) {
    String text = new String(raw, UTF_8);
    return Arrays.equals(text.getBytes(UTF_8), raw) ? text : null;
  }

  private static LocalDate date(int bits) {
    return LocalDate.of(bits >> 9, (bits >> 5) & 15, bits & 31);
  }

  private LocalDateTime dateTime(byte[] raw) {
    long bits = new BigInteger(1, raw, 0, 5).longValue();
    int fraction = new BigInteger(1, raw, 5, fractionBytes()).intValue();
    int months = (int) (bits >> 22) & 0x1FFFF;
    int time = (int) bits;
    return LocalDateTime.of(
        months / 13,
        months % 13,
        (time >> 17) & 31,
        (time >> 12) & 31,
        (time >> 6) & 63,
        time & 63,
        fraction * (int) Math.pow(10, 9 - 2 * fractionBytes()));
  }

  private int fractionBytes() {
    return (size + 1) / 2;
  }

  private static int decimalBytes(int digits) {
    return digits / 9 * 4 + DIGIT_BYTES[digits % 9];
  }
}
