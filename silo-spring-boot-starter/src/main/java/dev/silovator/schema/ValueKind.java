package dev.silovator.schema;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** The families of MySQL types whose values have one spelling in events. */
public enum ValueKind {
  /** Integers and decimals: plain digits, with no trailing zeros after the point. */
  NUMBER,
  /** {@code CHAR}, {@code VARCHAR} and {@code TEXT}: the characters. */
  TEXT,
  /** {@code BINARY} and {@code VARBINARY}: lower-case hex, with any padding. */
  BYTES,
  /** {@code DATE}: as {@code 2027-01-31}. */
  DATE,
  /** {@code DATETIME}: as {@link LocalDateTime#toString()} gives it. */
  DATETIME;

  static @Nullable ValueKind of(String dataType) {
    return switch (dataType) {
      case "tinyint", "smallint", "mediumint", "int", "bigint", "decimal" -> NUMBER;
      case "char", "varchar", "tinytext", "text", "mediumtext", "longtext" -> TEXT;
      case "binary", "varbinary" -> BYTES;
      case "date" -> DATE;
      case "datetime" -> DATETIME;
      default -> null;
    };
  }

  /**
   * Spells a Java value. Returns null for a type that MySQL would first convert, as when it
   * compares a number with text, because values of many spellings could then be equal to it.
   */
  public @Nullable String spell(Object value) {
    return switch (this) {
      case NUMBER -> spellNumber(value);
      case TEXT -> value instanceof String text ? text : null;
      case BYTES -> value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : null;
      case DATE -> value instanceof LocalDate ? value.toString() : null;
      case DATETIME -> value instanceof LocalDateTime ? value.toString() : null;
    };
  }

  /** Returns the value that a spelling stands for, fit to be a JDBC parameter. */
  public Object parse(String spelling) {
    return switch (this) {
      case NUMBER -> new BigDecimal(spelling);
      case TEXT -> spelling;
      case BYTES -> HexFormat.of().parseHex(spelling);
      case DATE -> LocalDate.parse(spelling);
      case DATETIME -> LocalDateTime.parse(spelling);
    };
  }

  private static @Nullable String spellNumber(Object value) {
    if (value instanceof Long
        || value instanceof Integer
        || value instanceof Short
        || value instanceof Byte
        || value instanceof BigInteger) {
      return value.toString();
    }
    if (value instanceof Boolean flag) {
      return flag ? "1" : "0";
    }
    return value instanceof BigDecimal decimal
        ? decimal.stripTrailingZeros().toPlainString()
        : null;
  }
}
