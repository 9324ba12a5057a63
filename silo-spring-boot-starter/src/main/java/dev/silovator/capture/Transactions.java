package dev.silovator.capture;

import com.github.luben.zstd.ZstdInputStream;
import com.github.shyiko.mysql.binlog.event.EventType;
import com.github.shyiko.mysql.binlog.event.GtidEventData;
import com.github.shyiko.mysql.binlog.event.GtidTaggedEventData;
import com.github.shyiko.mysql.binlog.event.MySqlGtid;
import com.github.shyiko.mysql.binlog.event.deserialization.GtidEventDataDeserializer;
import com.github.shyiko.mysql.binlog.event.deserialization.GtidTaggedEventDataDeserializer;
import com.github.shyiko.mysql.binlog.io.ByteArrayInputStream;
import dev.silovator.events.Kind;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** Follows the log's events, and finds where each transaction starts and ends. */
final class Transactions {
  private static final int CRC_BYTES = 4;
  private static final long PAYLOAD_COMPRESSION = 2;
  private static final long ZSTD = 0;

  private final Database database;
  private final Outbox outbox;
  private final RowEvents rows;
  private int checksumBytes;
  private @Nullable Transaction open;

  /** Whether the open transaction has an end of its own, and is not a single statement. */
  private boolean begun;

  Transactions(Database database, Outbox outbox) {
    this.database = database;
    this.outbox = outbox;
    this.rows = new RowEvents(database);
  }

  /** Reads an event to its end. */
  void read(LogEvent event) throws IOException {
    if (event.type() == EventType.FORMAT_DESCRIPTION) {
      // It ends with the algorithm of its file's checksums, and room for one.
      event.body().discard(event.body().remaining() - CRC_BYTES - 1);
      checksumBytes = event.body().number(1) == 0 ? 0 : CRC_BYTES;
      event.body().discard(CRC_BYTES);
    } else {
      read(event, checksumBytes);
    }
  }

  private void read(LogEvent event, int trailer) throws IOException {
    Body content = event.body().slice(Math.max(0, event.body().remaining() - trailer));
    interpret(event.type(), content);
    content.discard(content.remaining());
    event.body().discard(event.body().remaining());
    outbox.tick();
  }

  private void interpret(EventType type, Body event) throws IOException {
    switch (type) {
      case GTID -> {
        GtidEventData data = new GtidEventDataDeserializer().deserialize(whole(event));
        start(data.getMySqlGtid(), data.getImmediateCommitTimestamp());
      }
      case GTID_TAGGED -> {
        GtidTaggedEventData data = new GtidTaggedEventDataDeserializer().deserialize(whole(event));
        start(data.getMySqlGtid(), data.getImmediateCommitTimestamp());
      }
      case ANONYMOUS_GTID ->
          throw new IOException("MySQL logged a transaction with no GTID; set gtid_mode to ON");
      case QUERY -> statement(Statement.read(event));
      case TABLE_MAP -> rows.readTableMap(event);
      case EXT_WRITE_ROWS -> rows.readRows(Kind.CREATE, event, open());
      case EXT_UPDATE_ROWS -> rows.readRows(Kind.UPDATE, event, open());
      case EXT_DELETE_ROWS -> rows.readRows(Kind.DELETE, event, open());
      case PARTIAL_UPDATE_ROWS_EVENT -> rows.readPartialUpdate(event, open());
      case WRITE_ROWS, UPDATE_ROWS, DELETE_ROWS -> rows.readRows(Kind.RESET, event, open());
      case TRANSACTION_PAYLOAD -> unwrap(event);
      case XID -> end().commit();
      case XA_PREPARE -> {
        boolean onePhase = event.number(1) != 0;
        if (onePhase) {
          end().commit();
        } else {
          end().prepare();
        }
      }
      case INCIDENT -> {
        open().add(null, Kind.RESET);
        endUnlessBegun();
      }
      case ROTATE,
          STOP,
          HEARTBEAT,
          PREVIOUS_GTIDS,
          IGNORABLE,
          ROWS_QUERY,
          INTVAR,
          RAND,
          USER_VAR,
          TRANSACTION_CONTEXT,
          VIEW_CHANGE -> {}
      // LOAD DATA logged as a statement, or something newer than this code.
      default -> open().add(null, Kind.RESET);
    }
  }

  private void start(MySqlGtid gtid, long micros) throws IOException {
    if (open != null) {
      // Its end went unrecognised, so its content may have too.
      open.add(null, Kind.RESET);
      end().commit();
    }
    rows.betweenTransactions();
    open = new Transaction(outbox, gtid.toString(), Instant.EPOCH.plus(micros, ChronoUnit.MICROS));
  }

  private void statement(Statement statement) throws IOException {
    Transaction transaction = open();
    switch (statement.effect()) {
      case BEGIN -> begun = true;
      case BEGIN_XA -> {
        begun = true;
        transaction.makeTentative();
      }
      case COMMIT -> begun = false;
      case ROLLBACK -> {
        transaction.add(null, Kind.RESET);
        begun = false;
      }
      case NONE -> {}
      case DATA -> announce(statement, Kind.RESET, transaction);
      case DEFINITION -> announce(statement, Kind.SCHEMA, transaction);
    }
    endUnlessBegun();
  }

  private void announce(Statement statement, Kind kind, Transaction transaction)
      throws IOException {
    for (Statement.Name name : statement.names()) {
      boolean local = name.database() == null || database.isNamed(name.database());
      if (kind == Kind.SCHEMA && (local || database.canHaveLinks())) {
        database.redefinedAt(transaction.gtids());
        rows.forget();
      }
      if (local) {
        transaction.add(name.table() == null ? null : database.spelling(name.table()), kind);
      }
      // Finding links reloads the schema, which a run of ordinary DDL should do only once.
      boolean mayHaveLinks =
          !local || (name.table() != null && (kind == Kind.RESET || database.canHaveLinks()));
      if (mayHaveLinks) {
        for (IndirectWrites.Link link : database.findStatementLinks(name)) {
          transaction.add(link.target(), Kind.RESET);
        }
      }
    }
  }

  /** Reads the events of a compressed transaction one at a time. They have no checksums. */
  private void unwrap(Body payload) throws IOException {
    boolean compressed = true;
    for (long field = payload.packed(); field != 0; field = payload.packed()) {
      Body value = new Body(payload.bytes(payload.packed()));
      if (field == PAYLOAD_COMPRESSION) {
        compressed = value.packed() == ZSTD;
      }
    }
    try (InputStream plain = compressed ? new ZstdInputStream(payload) : payload) {
      PushbackInputStream events = new PushbackInputStream(new BufferedInputStream(plain));
      for (int next = events.read(); next >= 0; next = events.read()) {
        events.unread(next);
        read(new LogEvent(events), 0);
      }
    }
  }

  private Transaction open() throws IOException {
    if (open == null) {
      throw new IOException(
          "MySQL logged a change outside any transaction, after " + outbox.complete());
    }
    return open;
  }

  private void endUnlessBegun() throws IOException {
    if (!begun) {
      end().commit();
    }
  }

  private Transaction end() throws IOException {
    Transaction ended = open();
    open = null;
    begun = false;
    return ended;
  }

  private static ByteArrayInputStream whole(Body event) throws IOException {
    return new ByteArrayInputStream(event.bytes(event.remaining()));
  }
}
