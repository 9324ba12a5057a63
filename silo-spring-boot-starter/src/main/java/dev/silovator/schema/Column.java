package dev.silovator.schema;

import org.jspecify.annotations.Nullable;

/**
 * A column of a table.
 *
 * @param name as {@link Identifiers#foldCase} gives it
 * @param dataType the catalogue's bare type, such as {@code varchar}
 * @param columnType the catalogue's full type, such as {@code int unsigned}
 * @param charset null unless the column holds characters
 * @param collation null unless the column holds characters
 * @param indexed whether an index has it, or an expression over it
 * @param key whether it is in the primary key or at either end of a foreign key
 * @param virtual whether it is generated on reading
 * @param invisible whether {@code *} leaves it out
 * @param expression what generates it, or null
 */
public record Column(
    String name,
    String dataType,
    String columnType,
    @Nullable String charset,
    @Nullable String collation,
    boolean indexed,
    boolean key,
    boolean virtual,
    boolean invisible,
    @Nullable String expression) {

  /** Returns how values of the column are spelt, or null if they have no dependable spelling. */
  public @Nullable ValueKind kind() {
    return ValueKind.of(dataType);
  }

  /**
   * Returns whether events carry the column, plainly or as a digest, so that it can be an anchor.
   */
  public boolean travels() {
    return indexed && !virtual && kind() != null;
  }

  /** Returns whether events carry the value itself, so that a join can be walked from it. */
  public boolean travelsPlainly() {
    return travels() && (key || (kind() != ValueKind.TEXT && kind() != ValueKind.BYTES));
  }
}
