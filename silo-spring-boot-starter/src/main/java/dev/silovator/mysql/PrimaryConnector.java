package dev.silovator.mysql;

import com.mysql.cj.conf.ConnectionUrl;
import com.mysql.cj.conf.HostInfo;
import com.mysql.cj.jdbc.ConnectionImpl;
import dev.silovator.settings.Misconfigured;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * Connects to the server that takes the writes, among those that a URL leads to. A replica's
 * position would put a writer's floor too low, and would pass for a restore.
 */
final class PrimaryConnector {
  /** A load balancer may pick another server for each connection. */
  private static final int MAX_ROUNDS = 8;

  private final String url;
  private volatile int preferredHostIndex;
  private volatile @Nullable ServerRole lastAccepted;

  private record ServerRole(String uuid, boolean readOnly, boolean replicating) {
    boolean isPrimary() {
      return !readOnly && !replicating;
    }
  }

  PrimaryConnector(String url) {
    this.url = url;
  }

  Connection connect(Properties properties) throws SQLException {
    List<HostInfo> hosts = ConnectionUrl.getConnectionUrlInstance(url, properties).getHostsList();
    List<ServerRole> rejected = new ArrayList<>();
    int firstIndex = preferredHostIndex;
    SQLException failure = null;
    for (int attempt = 0; attempt < hosts.size() * MAX_ROUNDS; attempt++) {
      if (failure != null && attempt >= hosts.size()) {
        throw failure;
      }
      int index = (firstIndex + attempt) % hosts.size();
      Connection connection = null;
      try {
        connection = ConnectionImpl.getInstance(hosts.get(index));
        ServerRole role = readRole(connection);
        if (role.isPrimary() || role.equals(lastAccepted) || isOnlyCandidate(role, rejected)) {
          lastAccepted = role;
          preferredHostIndex = index;
          Connection accepted = connection;
          connection = null;
          return accepted;
        }
        rejected.add(role);
      } catch (SQLException e) {
        failure = e;
      } finally {
        if (connection != null) {
          connection.close();
        }
      }
    }
    throw failure != null
        ? failure
        : new SQLException(
            "The JDBC URL leads only to read-only replicas; restore the primary, or set silo.mysql.url to it.",
            "08001");
  }

  /**
   * A server that every round has led to is the primary after all if it takes writes while it
   * replicates from elsewhere, or is only read-only for maintenance.
   */
  private boolean isOnlyCandidate(ServerRole role, List<ServerRole> rejected) {
    ServerRole previous = lastAccepted;
    return Collections.frequency(rejected, role) == MAX_ROUNDS - 1
        && (!role.readOnly()
            || (previous == null
                ? rejected.stream().allMatch(role::equals)
                : previous.uuid().equals(role.uuid())));
  }

  private static ServerRole readRole(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      ResultSet plainRead = statement.executeQuery("select @@server_uuid, @@global.read_only");
      plainRead.next();
      String uuid = plainRead.getString(1);
      boolean readOnly = plainRead.getBoolean(2);
      // A proxy that splits reads from writes sends a locking read to the primary.
      ResultSet lockingRead = statement.executeQuery("select @@server_uuid for update");
      lockingRead.next();
      if (!Objects.equals(uuid, lockingRead.getString(1))) {
        throw new Misconfigured(
            "The JDBC URL leads to a proxy that sends queries to replicas. Set silo.mysql.url to the primary, or to the proxy's read-write port.");
      }
      return new ServerRole(uuid, readOnly, isReplicating(statement));
    }
  }

  private static boolean isReplicating(Statement statement) throws SQLException {
    try {
      ResultSet channels = statement.executeQuery("show replica status");
      while (channels.next()) {
        if ("Yes".equals(channels.getString("Replica_IO_Running"))) {
          return true;
        }
      }
      return false;
    } catch (SQLSyntaxErrorException _) {
      // The account lacks REPLICATION CLIENT, which only an instance that publishes needs.
      return false;
    }
  }
}
