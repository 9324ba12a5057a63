package dev.silovator.mysql;

import com.zaxxer.hikari.HikariDataSource;
import dev.silovator.settings.SiloProperties;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Objects;
import java.util.Properties;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcOperations;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.AbstractDriverBasedDataSource;

/**
 * The library's connections. They are apart from the application's pool, so that requests that hold
 * all of that pool while they wait for a build cannot starve the build, nor builds the writes.
 */
public final class Pools implements AutoCloseable {
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(2);
  private static final Duration CONTROL_TIMEOUT = Duration.ofSeconds(8);
  private static final Duration LOCK_CONNECTION_TIMEOUT = Duration.ofSeconds(4);

  /** The wait for a table lock ends before {@link #CONTROL_TIMEOUT} would drop the connection. */
  private static final String CONTROL_SESSION = "lock_wait_timeout = 5";

  /** Not the driver's read-only flag, by which drivers and proxies route to replicas. */
  private static final String BUILD_SESSION =
      "transaction_read_only = on, lock_wait_timeout = 1, max_execution_time = ";

  /** Threads bound the builds, so this only has to be out of their way. */
  private static final int MAX_BUILD_CONNECTIONS = 64;

  private final AccountResolver accounts;
  private final String primaryUrl;
  private final PrimaryConnector primary;
  private final HikariDataSource control;
  private final HikariDataSource builds;
  private final @Nullable HikariDataSource replica;
  private final JdbcTemplate jdbc;

  public Pools(DataSourceGraph application, SiloProperties settings) {
    this.accounts = new AccountResolver(application, settings.mysql());
    this.primaryUrl = accounts.getPrimaryUrl();
    this.primary = new PrimaryConnector(primaryUrl);
    this.control = createPool("control", 8, new Connector(null, CONTROL_TIMEOUT, CONTROL_SESSION));
    this.jdbc = new JdbcTemplate(control);
    Duration timeout = settings.build().timeout();
    String replicaUrl = settings.mysql().replicaUrl();
    this.builds = createBuildPool("builds", null, timeout);
    this.replica = replicaUrl == null ? null : createBuildPool("replica", replicaUrl, timeout);
  }

  /** Returns the primary's URL with the current credentials. */
  public MySqlAccount account() {
    return accounts.resolveAccount(primaryUrl);
  }

  /** Returns auto-committing connections to the primary, for short queries. */
  public JdbcOperations jdbc() {
    return jdbc;
  }

  /** Returns read-only REPEATABLE READ connections to the primary. */
  public DataSource builds() {
    return builds;
  }

  /** Returns the same to a replica, or null if there is none. */
  public @Nullable DataSource replica() {
    return replica;
  }

  /** Opens a connection that no pool shares, for a session's state such as a lock. */
  Connection connect() throws SQLException {
    return new Connector(null, LOCK_CONNECTION_TIMEOUT, CONTROL_SESSION).getConnection();
  }

  @Override
  public void close() {
    Stream.of(control, builds, replica).filter(Objects::nonNull).forEach(HikariDataSource::close);
  }

  private HikariDataSource createBuildPool(
      String name, @Nullable String replicaUrl, Duration timeout) {
    HikariDataSource pool =
        createPool(
            name,
            MAX_BUILD_CONNECTIONS,
            new Connector(replicaUrl, timeout.plusSeconds(2), BUILD_SESSION + timeout.toMillis()));
    pool.setAutoCommit(false);
    pool.setTransactionIsolation("TRANSACTION_REPEATABLE_READ");
    pool.setIsolateInternalQueries(true);
    return pool;
  }

  private static HikariDataSource createPool(String name, int size, Connector connector) {
    HikariDataSource pool = new HikariDataSource();
    pool.setPoolName("silo-" + name);
    pool.setDataSource(connector);
    pool.setMaximumPoolSize(size);
    pool.setMinimumIdle(1);
    pool.setIdleTimeout(Duration.ofMinutes(1).toMillis());
    pool.setInitializationFailTimeout(-1);
    pool.setConnectionTimeout(CONNECT_TIMEOUT.toMillis());
    pool.setValidationTimeout(500);
    return pool;
  }

  /** Opens physical connections to the replica at {@code replicaUrl}, or else to the primary. */
  private final class Connector extends AbstractDriverBasedDataSource {
    private final @Nullable String replicaUrl;
    private final Duration socketTimeout;
    private final String sessionAssignments;

    Connector(@Nullable String replicaUrl, Duration socketTimeout, String sessionAssignments) {
      this.replicaUrl = replicaUrl;
      this.socketTimeout = socketTimeout;
      this.sessionAssignments = sessionAssignments;
    }

    @Override
    public void setLoginTimeout(int seconds) {
      // Hikari calls this. The driver's connectTimeout applies instead.
    }

    @Override
    protected Connection getConnectionFromDriver(Properties ignored) throws SQLException {
      Properties properties =
          accounts
              .resolveAccount(Objects.requireNonNullElse(replicaUrl, primaryUrl))
              .connectionProperties();
      properties.setProperty("connectTimeout", Long.toString(CONNECT_TIMEOUT.toMillis()));
      properties.setProperty("socketTimeout", Long.toString(socketTimeout.toMillis()));
      properties.setProperty("useLocalSessionState", "true");
      properties.setProperty("cachePrepStmts", "true");
      properties.setProperty("prepStmtCacheSize", "256");
      properties.setProperty("prepStmtCacheSqlLimit", "8192");
      Connection connection =
          replicaUrl != null
              ? DriverManager.getConnection(replicaUrl, properties)
              : primary.connect(properties);
      try (Statement statement = connection.createStatement()) {
        String initSql = accounts.getInitSql();
        if (initSql != null) {
          statement.execute(initSql);
        }
        statement.execute("set session " + sessionAssignments);
        return connection;
      } catch (SQLException e) {
        connection.close();
        throw e;
      }
    }
  }
}
