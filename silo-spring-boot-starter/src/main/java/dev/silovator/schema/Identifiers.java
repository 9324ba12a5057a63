package dev.silovator.schema;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.text.Normalizer;
import java.util.Comparator;
import java.util.Locale;

/** Compares identifiers as MySQL does, which differs from each of Java's case-insensitive rules. */
public final class Identifiers {
  /** Inclusive ranges whose case mappings are newer than the table of MySQL's {@code utf8mb3}. */
  private static final int[][] UNMAPPED_RANGES = {
    {0x0220, 0x0220}, {0x023A, 0x037F}, {0x03CF, 0x03D8}, {0x03F4, 0x03FF}, {0x048A, 0x048A},
    {0x04C0, 0x04C0}, {0x04C5, 0x04C5}, {0x04C9, 0x04C9}, {0x04CD, 0x04CD}, {0x04F6, 0x04F6},
    {0x04FA, 0x052E}, {0x10A0, 0x1CBF}, {0x1E9E, 0x1E9E}, {0x1EFA, 0x1EFE}, {0x2132, 0x2132},
    {0x2183, 0x2183}, {0x2C00, 0xA7FF}
  };

  /** The order of table names and aliases where {@code lower_case_table_names} is not 0. */
  static final Comparator<String> CASE_INSENSITIVE_ORDER =
      Comparator.comparing(Identifiers::foldCase);

  /** The order of routine names, whose collation, {@code utf8mb3_general_ci}, ignores accents. */
  static final Comparator<String> ROUTINE_ORDER = Comparator.comparing(Identifiers::foldAccents);

  private Identifiers() {}

  /**
   * Returns MySQL's lower case of {@code name}; two column names are equal if theirs are. Each
   * character is mapped alone, so {@code İ} gives {@code i} and a final {@code Σ} gives {@code σ}.
   * Accents, {@code ı}, {@code ß} and {@code ς} stay distinct.
   */
  public static String foldCase(String name) {
    if (isAscii(name)) {
      return name.toLowerCase(Locale.ROOT);
    }
    char[] characters = name.toCharArray();
    for (int i = 0; i < characters.length; i++) {
      characters[i] = foldCharacter(characters[i]);
    }
    return new String(characters);
  }

  /** Returns whether {@code text} is ASCII, as every keyword is. */
  public static boolean isAscii(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > 0x7F) {
        return false;
      }
    }
    return true;
  }

  /**
   * Returns whether the expression of a generated column or functional index reads {@code column}.
   * {@code information_schema} escapes it as a string literal, and returns each of its UTF-8 bytes
   * as one character.
   */
  public static boolean referencesColumn(String expression, String column) {
    String decoded = new String(expression.getBytes(ISO_8859_1), UTF_8).replaceAll("\\\\(.)", "$1");
    String quoted = Schema.quote(column);
    return foldCase(expression).contains(quoted) || foldCase(decoded).contains(quoted);
  }

  private static char foldCharacter(char character) {
    for (int[] range : UNMAPPED_RANGES) {
      if (character >= range[0] && character <= range[1]) {
        return character;
      }
    }
    return Character.toLowerCase(character);
  }

  private static String foldAccents(String name) {
    if (isAscii(name)) {
      return name.toLowerCase(Locale.ROOT);
    }
    StringBuilder folded = new StringBuilder(name.length());
    for (int i = 0; i < name.length(); i++) {
      char base =
          switch (name.charAt(i)) {
            case 'ß' -> 's';
            case 'ϲ' -> 'σ';
            default ->
                Normalizer.normalize(name.substring(i, i + 1), Normalizer.Form.NFD).charAt(0);
          };
      folded.append(Character.toLowerCase(Character.toUpperCase(base)));
    }
    return folded.toString();
  }
}
