package dev.silovator.schema;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A base table.
 *
 * @param name as the catalogue and the binary log spell it
 * @param columns in their order in the table
 * @param primaryKey empty if there is none
 * @param uniqueKeys the columns of each unique index, the primary key among them
 * @param foreignKeys those that this table holds
 */
public record Table(
    String name,
    List<Column> columns,
    List<String> primaryKey,
    List<List<String>> uniqueKeys,
    List<ForeignKey> foreignKeys) {

  /** Returns the column of that name in any case, or null. */
  public @Nullable Column column(String name) {
    String folded = Identifiers.foldCase(name);
    for (Column column : columns) {
      if (column.name().equals(folded)) {
        return column;
      }
    }
    return null;
  }
}
