package dev.silovator.tracking;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.silovator.schema.Column;
import dev.silovator.schema.ValueKind;
import java.nio.ByteBuffer;
import java.sql.Date;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Spells a parameter or literal as the column's events would, where MySQL's conversion is certain.
 */
final class Spellings {
  private static final Pattern DAY = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");

  /** MySQL compares text with a number as doubles, which are exact up to this many digits. */
  private static final Pattern SMALL_INTEGER = Pattern.compile("-?\\d{1,15}");

  private Spellings() {}

  /**
   * Returns the spellings of all values that can equal the given one, or null if they are unknown.
   */
  static @Nullable List<String> of(Column column, @Nullable Object value) {
    if (value == null) {
      return List.of();
    }
    ValueKind kind = requireNonNull(column.kind());
    if (kind == ValueKind.BYTES && value instanceof UUID uuid) {
      // The driver sends its 16 bytes or its text, depending on the SQL type that it was given.
      byte[] bytes =
          ByteBuffer.allocate(16)
              .putLong(uuid.getMostSignificantBits())
              .putLong(uuid.getLeastSignificantBits())
              .array();
      return List.of(
          HexFormat.of().formatHex(bytes),
          HexFormat.of().formatHex(uuid.toString().getBytes(UTF_8)));
    }
    Object converted = convert(column, kind, value);
    String spelling = converted == null ? null : kind.spell(converted);
    return spelling == null ? null : List.of(spelling);
  }

  static @Nullable LocalDate date(String text) {
    try {
      return DAY.matcher(text).matches() ? LocalDate.parse(text) : null;
    } catch (DateTimeException e) {
      return null;
    }
  }

  private static @Nullable Object convert(Column column, ValueKind kind, Object value) {
    return switch (kind) {
      case NUMBER ->
          value instanceof String text
                  && !column.dataType().equals("decimal")
                  && SMALL_INTEGER.matcher(text).matches()
              ? Long.valueOf(text)
              : value;
      case TEXT -> value instanceof UUID || value instanceof Character ? value.toString() : value;
      case BYTES ->
          value instanceof String text && text.chars().allMatch(c -> c < 128)
              ? text.getBytes(UTF_8)
              : value;
      case DATE ->
          value instanceof Date date
              ? date.toLocalDate()
              : value instanceof String text ? date(text) : value;
      // The driver may be set to drop or round fractions of a second.
      case DATETIME ->
          value instanceof LocalDateTime time && time.withNano(0).equals(time) ? time : null;
    };
  }
}
