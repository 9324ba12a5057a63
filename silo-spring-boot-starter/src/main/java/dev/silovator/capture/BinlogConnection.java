package dev.silovator.capture;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.shyiko.mysql.binlog.GtidSet;
import com.github.shyiko.mysql.binlog.network.protocol.command.DumpBinaryLogGtidCommand;
import com.mysql.cj.conf.ConnectionUrl;
import com.mysql.cj.conf.HostInfo;
import com.mysql.cj.jdbc.ConnectionImpl;
import dev.silovator.mysql.Gtids;
import dev.silovator.mysql.MySqlAccount;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;

/**
 * A connection on which MySQL sends its binary log. Connector/J opens it, so TLS and authentication
 * are exactly those of the application's own connections; after that only its socket is used.
 */
final class BinlogConnection implements AutoCloseable {
  private static final int SILENCE_MILLIS = 5_000;
  private static final int FIRST_OFFSET = 4;

  // Where a replica has a UUID, the server uses that and not its id to evict an earlier connection.
  // MySQL before 8.0.26 reads only the master and slave names.
  private static final String ANNOUNCE =
      """
      set @source_binlog_checksum = 'NONE', @source_heartbeat_period = 500000000,
          @master_binlog_checksum = 'NONE', @master_heartbeat_period = 500000000,
          @replica_uuid = uuid(), @slave_uuid = uuid()\
      """;

  private final ConnectionImpl connection;
  private final Socket socket;
  private final BufferedInputStream input;
  private final Packets packets;
  private long silentMillis;

  private BinlogConnection(ConnectionImpl connection, Gtids from) throws IOException {
    this.connection = connection;
    socket = connection.getSession().getProtocol().getSocketConnection().getMysqlSocket();
    input = new BufferedInputStream(socket.getInputStream(), 64 * 1024);
    packets = new Packets(input);
    long serverId = (1L << 31) | connection.getId();
    byte[] dump =
        new DumpBinaryLogGtidCommand(serverId, "", FIRST_OFFSET, new GtidSet(from.toString()))
            .toByteArray();
    ByteBuffer packet = ByteBuffer.allocate(4 + dump.length).order(ByteOrder.LITTLE_ENDIAN);
    socket.getOutputStream().write(packet.putInt(dump.length).put(dump).array());
  }

  /** Asks for what follows {@code from}, of whichever host in the URL has that server UUID. */
  static BinlogConnection open(MySqlAccount account, String serverUuid, Gtids from)
      throws IOException, SQLException {
    SQLException failure =
        new SQLException("no host in the JDBC URL is the application's server, " + serverUuid);
    for (HostInfo host :
        ConnectionUrl.getConnectionUrlInstance(account.jdbcUrl(), overrides(account))
            .getHostsList()) {
      ConnectionImpl connection = null;
      try {
        connection = new ConnectionImpl(host);
        if (announce(connection).equals(serverUuid)) {
          BinlogConnection opened = new BinlogConnection(connection, from);
          connection = null;
          return opened;
        }
      } catch (SQLException e) {
        failure = e;
      } finally {
        if (connection != null) {
          connection.close();
        }
      }
    }
    throw failure;
  }

  /** Returns whether the next event has begun to arrive. */
  boolean ready() throws IOException {
    return input.available() > 0;
  }

  /** Waits up to that long for the next event to begin, and returns whether it has. */
  boolean await(int millis) throws IOException {
    if (Thread.currentThread().isInterrupted()) {
      throw new InterruptedIOException("Interrupted while waiting for MySQL's binary log");
    }
    socket.setSoTimeout(millis);
    try {
      input.mark(1);
      int _ = input.read();
      input.reset();
      return true;
    } catch (SocketTimeoutException e) {
      silentMillis += millis;
      if (silentMillis >= SILENCE_MILLIS) {
        throw new IOException("MySQL's binary log has been silent for " + silentMillis + " ms", e);
      }
      return false;
    } finally {
      socket.setSoTimeout(SILENCE_MILLIS);
    }
  }

  /** Returns the next event, which must be read to its end before another is asked for. */
  LogEvent next() throws IOException {
    int status = packets.read();
    silentMillis = 0;
    if (status == 0) {
      return new LogEvent(packets);
    }
    byte[] rest = packets.rest();
    int textStart = 8; // After the error's number and SQL state.
    throw new IOException(
        status == 0xFF && rest.length > textStart
            ? "MySQL refused to send its binary log: "
                + new String(rest, textStart, rest.length - textStart, UTF_8)
            : "MySQL stopped sending its binary log");
  }

  @Override
  public void close() {
    connection.cleanup(null);
  }

  private static String announce(ConnectionImpl connection) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(ANNOUNCE);
      ResultSet server = statement.executeQuery("select @@server_uuid");
      server.next();
      return server.getString(1);
    }
  }

  private static Properties overrides(MySqlAccount account) {
    Properties properties = account.connectionProperties();
    properties.setProperty("useCompression", "false");
    properties.setProperty("autoReconnect", "false");
    properties.setProperty("connectTimeout", String.valueOf(SILENCE_MILLIS));
    properties.setProperty("socketTimeout", String.valueOf(SILENCE_MILLIS));
    return properties;
  }
}
