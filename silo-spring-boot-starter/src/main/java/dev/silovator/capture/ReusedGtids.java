package dev.silovator.capture;

import static java.util.Objects.requireNonNull;

import com.github.shyiko.mysql.binlog.event.EventType;
import dev.silovator.mysql.Gtids;
import dev.silovator.mysql.MySqlAccount;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.springframework.jdbc.core.JdbcOperations;

/**
 * A server that is restored gives the GTIDs that it has lost to new transactions. Once it has used
 * them all again, only their times show that they are not those that were seen before.
 */
public final class ReusedGtids {
  /** Flags, the GTID and the logical clock come before the time. */
  private static final int BYTES_BEFORE_TIME = 42;

  private static final int TIME_BYTES = 7;
  private static final long TIME_MASK = (1L << 55) - 1;

  private ReusedGtids() {}

  /**
   * Returns whether the server's own last transaction in a set was committed after a time by which
   * the whole set had been. One that has left the binary log cannot be judged, and passes.
   */
  public static boolean among(Gtids seen, Instant seenBy, MySqlAccount account, JdbcOperations jdbc)
      throws IOException, SQLException {
    String server = requireNonNull(jdbc.queryForObject("select @@server_uuid", String.class));
    String last = seen.lastOf(server);
    if (last == null || Gtids.purged(jdbc).contains(Gtids.parse(last))) {
      return false;
    }
    String others =
        jdbc.queryForObject("select gtid_subtract(@@global.gtid_executed, ?)", String.class, last);
    try (BinlogConnection log =
        BinlogConnection.open(account, server, Gtids.parse(requireNonNull(others)))) {
      LogEvent event = log.next();
      while (event.type() != EventType.GTID) {
        event.body().discard(event.body().remaining());
        event = log.next();
      }
      event.body().discard(BYTES_BEFORE_TIME);
      long micros = event.body().number(TIME_BYTES) & TIME_MASK;
      return Instant.EPOCH.plus(micros, ChronoUnit.MICROS).isAfter(seenBy);
    }
  }
}
