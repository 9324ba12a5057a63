package dev.silovator.capture;

import dev.silovator.capture.IndirectWrites.Link;
import dev.silovator.events.Kind;
import dev.silovator.schema.Table;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads table maps and the rows that refer to them. What it cannot read resets its table. */
final class RowEvents {
  private static final Logger log = LoggerFactory.getLogger(RowEvents.class);
  private static final int MAX_REMEMBERED = 4_096;
  private static final int TABLE_ID_BYTES = 6;
  private static final int FLAGS_BYTES = 2;

  /** Set if the SQL layer ran the foreign-key actions, which logs them; InnoDB's are not logged. */
  private static final int USE_SQL_FOREIGN_KEY_FLAG = 0x10;

  /**
   * What a table id stands for.
   *
   * @param table null in another database
   * @param layout null if its rows cannot be read
   * @param links to the other tables that a write to it changes
   */
  private record Target(
      ByteBuffer description, @Nullable String table, @Nullable Layout layout, List<Link> links) {}

  private final Database database;
  private final Map<Long, Target> targets = new HashMap<>();
  private final Set<String> reported = new HashSet<>();

  RowEvents(Database database) {
    this.database = database;
  }

  /** Forgets every table. Each statement describes its own again. */
  void forget() {
    targets.clear();
  }

  void betweenTransactions() {
    if (targets.size() > MAX_REMEMBERED) {
      forget();
    }
  }

  void readTableMap(Body event) throws IOException {
    long id = event.number(TABLE_ID_BYTES);
    event.discard(FLAGS_BYTES);
    ByteBuffer description = ByteBuffer.wrap(event.bytes(event.remaining()));
    Target known = targets.get(id);
    // A restarted server gives the same ids to other tables.
    if (known == null || !known.description.equals(description)) {
      targets.put(id, describe(description));
    }
  }

  /**
   * Adds an event's rows to the transaction.
   *
   * @param kind {@code RESET} for a sort of event whose rows are never read
   */
  void readRows(Kind kind, Body event, Transaction transaction) throws IOException {
    readRows(kind, false, event, transaction);
  }

  /** Adds the rows of an update logged under {@code binlog_row_value_options=PARTIAL_JSON}. */
  void readPartialUpdate(Body event, Transaction transaction) throws IOException {
    readRows(Kind.UPDATE, true, event, transaction);
  }

  private void readRows(Kind kind, boolean partialJson, Body event, Transaction transaction)
      throws IOException {
    Target target = targets.get(event.number(TABLE_ID_BYTES));
    boolean cascadesLogged = (event.number(FLAGS_BYTES) & USE_SQL_FOREIGN_KEY_FLAG) != 0;
    if (target == null) {
      transaction.add(null, Kind.RESET);
      return;
    }
    for (Link link : target.links) {
      if (link.appliesTo(kind, cascadesLogged)) {
        transaction.add(link.target(), Kind.RESET);
      }
    }
    if (target.table == null) {
      return;
    }
    Layout layout = target.layout;
    if (layout == null || kind == Kind.RESET) {
      transaction.add(target.table, Kind.RESET);
      return;
    }
    try {
      layout.readHeader(kind, event);
      while (event.remaining() > 0) {
        transaction.add(layout, kind, cascadesLogged, layout.readRow(kind, partialJson, event));
      }
    } catch (UndecodableException e) {
      report(target.table, e);
      transaction.add(target.table, Kind.RESET);
    }
  }

  @SuppressWarnings("ByteBufferBackingArray")
  private Target describe(ByteBuffer description) throws IOException {
    TableMap map = new TableMap(description.array());
    List<Link> links = database.findRowLinks(new Statement.Name(map.database(), map.table()));
    if (!database.isNamed(map.database())) {
      return new Target(description, null, null, links);
    }
    Table table = database.table(map.table());
    if (table == null) {
      // It has been dropped or renamed since, so nothing says which of its values may travel.
      return new Target(description, map.table(), null, links);
    }
    try {
      return new Target(description, table.name(), new Layout(table, map.readFields()), links);
    } catch (UndecodableException e) {
      report(table.name(), e);
      return new Target(description, table.name(), null, links);
    }
  }

  private void report(String table, UndecodableException e) {
    if (reported.add(table)) {
      log.warn(
          "Could not read a change to {}: {}. Such a change counts as one to the whole table.",
          table,
          e.getMessage());
    }
  }
}
