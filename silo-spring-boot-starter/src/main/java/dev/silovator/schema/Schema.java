package dev.silovator.schema;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.springframework.jdbc.core.JdbcOperations;

/**
 * The application's database at one moment.
 *
 * @param database its name
 * @param tables base tables by name; the look-up ignores case where the server does
 * @param views the definitions of views, likewise; empty text where the account may not see one
 * @param viewColumns the lower-case columns of each view, likewise
 * @param functions the lower-case names of its stored functions; the look-up ignores case and
 *     accents
 * @param routines the bodies of its functions and procedures by name, likewise; empty text where
 *     the account may not see one
 * @param ignoresCase whether the server ignores the case of table names and aliases
 * @param storage the engine and partitioning of each base table
 * @param revisedTables the tables for which a stored shape may have been analysed incorrectly; a
 *     revision number in their fingerprints makes such a shape outdated
 */
public record Schema(
    String database,
    Map<String, Table> tables,
    Map<String, String> views,
    Map<String, List<String>> viewColumns,
    Set<String> functions,
    Map<String, String> routines,
    boolean ignoresCase,
    Map<String, TableStorage> storage,
    Set<String> revisedTables) {

  /** Reads the catalogue of the database that the connection uses. */
  public static Schema load(JdbcOperations jdbc) {
    return new Catalogue(jdbc).read();
  }

  /** Returns whether the server takes two names of databases, tables or aliases for the same. */
  public boolean sameName(String one, String other) {
    return ignoresCase
        ? Identifiers.CASE_INSENSITIVE_ORDER.compare(one, other) == 0
        : one.equals(other);
  }

  /** Returns a table's name as the catalogue spells it, or as it is if there is no such table. */
  public String spelling(String name) {
    Table table = tables.get(name);
    return table == null ? name : table.name();
  }

  /** Returns whether {@code table} is a base table whose storage satisfies {@code condition}. */
  public boolean hasStorage(String table, Predicate<TableStorage> condition) {
    TableStorage tableStorage = storage.get(table);
    return tableStorage != null && condition.test(tableStorage);
  }

  /** Quotes a table's or column's name for SQL. */
  public static String quote(String name) {
    return "`" + name.replace("`", "``") + "`";
  }
}
