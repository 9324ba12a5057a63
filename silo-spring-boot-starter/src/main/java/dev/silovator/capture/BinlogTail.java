package dev.silovator.capture;

import dev.silovator.loop.Loop;
import dev.silovator.mysql.Gtids;
import dev.silovator.mysql.MySqlAccount;
import dev.silovator.schema.Digests;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.springframework.jdbc.core.JdbcOperations;

/**
 * One run through the binary log, from a GTID set onwards. It never reconnects and never skips:
 * after a failure, make another from a checkpoint.
 */
public final class BinlogTail implements AutoCloseable {
  private final MySqlAccount account;
  private final JdbcOperations jdbc;
  private final Gtids from;
  private final Outbox outbox;
  private final AtomicBoolean started = new AtomicBoolean();
  private final CompletableFuture<BinlogConnection> connection = new CompletableFuture<>();
  private volatile boolean closed;

  /**
   * Prepares a tail, without connecting.
   *
   * @param jdbc reaches the same server, with the application's database as its default
   * @param from the transactions that are not wanted
   */
  public BinlogTail(
      MySqlAccount account,
      JdbcOperations jdbc,
      Digests digests,
      long epoch,
      Gtids from,
      EventSink sink) {
    this.account = account;
    this.jdbc = jdbc;
    this.from = from;
    this.outbox = new Outbox(epoch, from, new Images(jdbc, digests), sink);
  }

  /**
   * Emits every transaction after the starting set, and returns only once the tail is closed.
   *
   * @throws IOException on any failure: the connection is lost or silent for five seconds, the log
   *     no longer reaches the start, or the sink throws
   */
  public void run() throws IOException {
    if (started.getAndSet(true)) {
      throw new IllegalStateException("A BinlogTail runs once; make another from a checkpoint.");
    }
    try (BinlogConnection log = connect()) {
      Transactions transactions = new Transactions(new Database(jdbc, from, () -> closed), outbox);
      // Reading comes first, so that a start which the server refuses emits nothing.
      while (!closed) {
        transactions.read(log.next());
        while (!closed && !log.ready()) {
          outbox.flush();
          if (log.await(outbox.millisToHeartbeat())) {
            break;
          }
          outbox.tick();
        }
      }
    } catch (IOException | RuntimeException e) {
      if (!closed) {
        throw e instanceof IOException failure
            ? failure
            : new IOException("Could not follow MySQL's binary log: " + e.getMessage(), e);
      }
    }
  }

  /** Makes {@link #run} return, as soon as any call to the sink has. Any thread may call it. */
  @Override
  public void close() {
    closed = true;
    abandonConnection();
  }

  private void abandonConnection() {
    connection.cancel(false);
    if (!connection.isCompletedExceptionally()) {
      connection.join().close();
    }
  }

  /** Connects on another thread, because nothing can interrupt the driver while it does. */
  private BinlogConnection connect() throws IOException {
    if (!closed) {
      Loop.thread("binlog-connect", this::open).start();
    }
    try {
      return connection.get();
    } catch (ExecutionException e) {
      throw new IOException("Could not open MySQL's binary log: " + e.getCause(), e.getCause());
    } catch (InterruptedException e) {
      abandonConnection();
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while opening MySQL's binary log");
    }
  }

  private void open() {
    try {
      String server = jdbc.queryForObject("select @@server_uuid", String.class);
      BinlogConnection opened = BinlogConnection.open(account, String.valueOf(server), from);
      if (!connection.complete(opened)) {
        opened.close();
      }
    } catch (IOException | SQLException | RuntimeException | Error e) {
      connection.completeExceptionally(e);
    }
  }
}
