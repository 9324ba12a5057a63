package dev.silovator.tracking.generate;

import java.time.LocalDate;
import java.util.HexFormat;
import java.util.List;

/** What a column holds. Columns of one sort are the ones worth joining. */
enum Sort {
  ARTIST,
  CONCERT,
  VENUE,
  USER,
  SMALL,
  TEXT,
  DAY,
  BYTES;

  /** Three words, in spellings that a case- and accent-insensitive collation finds equal. */
  private static final List<String> WORDS =
      List.of("echo", "fen", "straße", "ÉCHO", "FEN", "STRASSE");

  boolean numeric() {
    return this != TEXT && this != DAY && this != BYTES;
  }

  Object value(int n) {
    int small = 1 + Math.floorMod(n, GeneratedSchema.KEYS);
    return switch (this) {
      case TEXT -> WORDS.get(Math.floorMod(n, WORDS.size()));
      case DAY -> LocalDate.of(2027, 1, small);
      case BYTES -> new byte[] {(byte) (0xf0 + small), 0};
      default -> (long) small;
    };
  }

  String literal(int n) {
    Object value = value(n);
    return value instanceof byte[] bytes
        ? "x'" + HexFormat.of().formatHex(bytes) + "'"
        : numeric() ? value.toString() : "'" + value + "'";
  }
}
