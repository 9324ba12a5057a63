package dev.silovator.capture;

import dev.silovator.capture.IndirectWrites.Link;
import dev.silovator.capture.Statement.Name;
import dev.silovator.mysql.Gtids;
import dev.silovator.schema.Identifiers;
import dev.silovator.schema.Schema;
import dev.silovator.schema.Table;
import dev.silovator.schema.TableStorage;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.QueryTimeoutException;
import org.springframework.jdbc.BadSqlGrammarException;
import org.springframework.jdbc.core.JdbcOperations;

/** The application's database, with a catalogue that is never older than the log being read. */
final class Database {
  private static final Logger log = LoggerFactory.getLogger(Database.class);
  private static final int WAIT_SECONDS = 30;
  private static final int WAITS_PER_SECOND = 10;

  private final JdbcOperations jdbc;
  private final BooleanSupplier closed;
  private Schema schema;
  private IndirectWrites indirectWrites;
  private @Nullable Gtids redefinedAt;

  Database(JdbcOperations jdbc, Gtids from, BooleanSupplier closed) {
    this.jdbc = jdbc;
    this.closed = closed;
    redefinedAt = Gtids.executed(jdbc).contains(from) ? null : from;
    schema = Schema.load(jdbc);
    indirectWrites = new IndirectWrites(jdbc, schema);
    openMemoryTables();
  }

  boolean isNamed(String database) {
    return schema.sameName(schema.database(), database);
  }

  /** Notes DDL. The catalogue is read when next needed, so a run of DDL costs one reading. */
  void redefinedAt(Gtids gtids) {
    redefinedAt = gtids;
  }

  @Nullable Table table(String table) throws IOException {
    reloadIfRedefined();
    return schema.tables().get(table);
  }

  /** Returns the links from a table, in any database, whose rows have been written. */
  List<Link> findRowLinks(Name written) throws IOException {
    reloadIfRedefined();
    // A table that has since been dropped may have been a MERGE table.
    return isLocalTable(written, table -> !schema.tables().containsKey(table))
        ? indirectWrites.linkAllMyIsamTables(written)
        : indirectWrites.findLinks(written);
  }

  /** Returns the links from what a statement has written or redefined. */
  List<Link> findStatementLinks(Name written) throws IOException {
    reloadIfRedefined();
    // The statement may have changed the list of members.
    return isLocalTable(written, table -> schema.hasStorage(table, TableStorage::isMerge))
        ? indirectWrites.linkAllMyIsamTables(written)
        : indirectWrites.findLinks(written);
  }

  /** Returns whether links were possible when the schema was last loaded. */
  boolean canHaveLinks() {
    return indirectWrites.canHaveLinks();
  }

  private boolean isLocalTable(Name name, Predicate<String> condition) {
    return name.database() != null
        && name.table() != null
        && isNamed(name.database())
        && condition.test(name.table());
  }

  private void reloadIfRedefined() throws IOException {
    if (redefinedAt != null) {
      awaitExecuted(redefinedAt);
      schema = Schema.load(jdbc);
      indirectWrites = new IndirectWrites(jdbc, schema);
      redefinedAt = null;
    }
  }

  /** A restart empties MEMORY tables, but MySQL logs that only when each is first opened. */
  private void openMemoryTables() {
    schema
        .storage()
        .forEach((table, storage) -> {
          if (storage.isMemory()) {
            try {
              jdbc.execute(
                  "select /*+ MAX_EXECUTION_TIME(1000) */ 1 from "
                      + Schema.quote(table)
                      + " limit 1");
            } catch (BadSqlGrammarException | QueryTimeoutException e) {
              log.debug(
                  "Did not open the MEMORY table {}, which is dropped, locked or not readable",
                  table,
                  e);
            }
          }
        });
  }

  /** Returns a name from a statement as the catalogue spells it. */
  String spelling(String table) throws IOException {
    if (!schema.ignoresCase()) {
      return table;
    }
    Table known = table(table);
    return known == null ? Identifiers.foldCase(table) : known.name();
  }

  // A transaction reaches the log before its changes are visible.
  private void awaitExecuted(Gtids gtids) throws IOException {
    for (int i = 0; i < WAIT_SECONDS * WAITS_PER_SECOND && !closed.getAsBoolean(); i++) {
      Integer timedOut =
          jdbc.queryForObject(
              "select wait_for_executed_gtid_set(?, ?)",
              Integer.class,
              gtids.toString(),
              1.0 / WAITS_PER_SECOND);
      if (Objects.equals(timedOut, 0)) {
        return;
      }
    }
    throw new IOException(
        "MySQL logged %s but had not executed it after %d s".formatted(gtids, WAIT_SECONDS));
  }
}
