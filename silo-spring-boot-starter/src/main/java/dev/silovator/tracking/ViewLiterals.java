package dev.silovator.tracking;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.silovator.schema.Identifiers;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the literals of a view that {@code information_schema.views} may have altered. It converts
 * them to {@code utf8mb3} and drops their introducers, so a supplementary character becomes {@code
 * ?} and each byte of a binary string becomes one character.
 */
final class ViewLiterals {
  private ViewLiterals() {}

  /** Returns {@code slots} with each such value made unknown, so that it cannot be an anchor. */
  static List<Slot> maskLossyValues(List<Slot> slots) {
    return slots.stream()
        .map(slot ->
            isLossy(slot)
                ? new Slot(slot.values().stream().<@Nullable Object>map(_ -> Slot.UNKNOWN).toList())
                : slot)
        .toList();
  }

  /** Returns whether a view's {@code definition} compares something with such a value. */
  static boolean hasLossyValue(String definition) {
    try {
      return new Template(Lexer.tokens(definition))
          .slots().stream().anyMatch(ViewLiterals::isLossy);
    } catch (Unreadable _) {
      return false; // Such a view has no anchors.
    }
  }

  private static boolean isLossy(Slot slot) {
    return slot.values().stream()
        .anyMatch(value ->
            value instanceof String text && (text.contains("?") || isUtf8ReadAsBytes(text)));
  }

  private static boolean isUtf8ReadAsBytes(String text) {
    byte[] bytes = text.getBytes(ISO_8859_1);
    return !Identifiers.isAscii(text)
        && text.equals(new String(bytes, ISO_8859_1))
        && Arrays.equals(bytes, new String(bytes, UTF_8).getBytes(UTF_8));
  }
}
