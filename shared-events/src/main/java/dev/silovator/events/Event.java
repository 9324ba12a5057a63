package dev.silovator.events;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One message: rows of one table that one transaction changed in one way. Delivery is at least
 * once.
 *
 * @param format the version of this layout, {@link #FORMAT}
 * @param epoch the epoch in which the position counts
 * @param position the number of transactions in {@code gtids}
 * @param gtids the GTID set up to and including this transaction
 * @param time when the transaction committed
 * @param chain the message's place among the others
 * @param table the table; null in a heartbeat, and where any table may have changed
 * @param kind what happened
 * @param rows the rows of a create, update or delete
 * @param cascadesLogged whether the rows that foreign-key actions changed as a result of {@code
 *     rows} have events of their own; if false, a consumer must infer them
 */
public record Event(
    int format,
    long epoch,
    long position,
    String gtids,
    Instant time,
    Chain chain,
    @Nullable String table,
    Kind kind,
    List<Row> rows,
    boolean cascadesLogged) {

  /** The layout that this release writes and reads. */
  public static final int FORMAT = 1;

  /** Creates an event with {@code cascadesLogged} false, which is correct for any event. */
  public Event(
      int format,
      long epoch,
      long position,
      String gtids,
      Instant time,
      Chain chain,
      @Nullable String table,
      Kind kind,
      List<Row> rows) {
    this(format, epoch, position, gtids, time, chain, table, kind, rows, false);
  }
}
