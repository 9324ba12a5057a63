package dev.silovator.build;

import static java.util.Objects.requireNonNull;

import dev.silovator.mysql.Gtids;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import net.ttddyy.dsproxy.ConnectionInfo;
import net.ttddyy.dsproxy.ExecutionInfo;
import net.ttddyy.dsproxy.QueryInfo;
import net.ttddyy.dsproxy.listener.NoOpQueryExecutionListener;
import net.ttddyy.dsproxy.proxy.ParameterSetOperation;
import net.ttddyy.dsproxy.proxy.ProxyConfig;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcOperations;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** One read-only transaction on one connection, with the position that it is known to include. */
final class Snapshot implements AutoCloseable {
  /** The application's code may think that it owns the connection; the snapshot must outlast it. */
  private static final Set<String> IGNORED =
      Set.of(
          "close", "commit", "rollback", "setAutoCommit", "setReadOnly", "setTransactionIsolation");

  /** Stands for a parameter that the driver converts, so that its value in MySQL is not known. */
  private static final Object CONVERTED = new Object();

  private final Object dataSource;
  private final Connection connection;
  private final Connection recorded;
  private final JdbcTemplate jdbc;
  private final Thread thread = Thread.currentThread();
  private long position;
  private @Nullable Recording recording;
  private boolean overran;
  private @Nullable StatementGuard guard;
  private boolean connectionUsed;

  @SuppressWarnings("ReferenceEquality") // A proxy equals only itself.
  Snapshot(Object dataSource, Connection connection) {
    this.dataSource = dataSource;
    this.connection = connection;
    this.jdbc = new JdbcTemplate(new SingleConnectionDataSource(connection, true));
    ProxyConfig config =
        ProxyConfig.Builder.create()
            .queryListener(
                new NoOpQueryExecutionListener() {
                  @Override
                  public void beforeQuery(ExecutionInfo execution, List<QueryInfo> queries) {
                    queries.forEach(Snapshot.this::note);
                  }

                  @Override
                  public void afterQuery(ExecutionInfo execution, List<QueryInfo> queries) {
                    Throwable thrown = execution.getThrowable();
                    if (thrown != null && guard != null) {
                      guard.recordFailure(queries.getFirst().getQuery(), thrown);
                    }
                  }
                })
            .build();
    Connection listened =
        config.getJdbcProxyFactory().createConnection(connection, new ConnectionInfo(), config);
    this.recorded =
        (Connection)
            Proxy.newProxyInstance(
                Snapshot.class.getClassLoader(),
                new Class<?>[] {Connection.class},
                (proxy, method, arguments) -> {
                  try {
                    return switch (method.getName()) {
                      case "equals" -> proxy == arguments[0];
                      case "hashCode" -> System.identityHashCode(proxy);
                      case "setCatalog" -> {
                        requireNonNull(guard).checkCatalog((String) arguments[0]);
                        yield null;
                      }
                      default ->
                          IGNORED.contains(method.getName())
                              ? null
                              : method.invoke(listened, arguments);
                    };
                  } catch (InvocationTargetException e) {
                    throw e.getTargetException();
                  }
                });
  }

  /**
   * Rule 1: reads the position while no table has been read. InnoDB takes its snapshot at the first
   * row, so the snapshot holds at least this; the other way round, it could hold less than it
   * claims.
   */
  long readPosition(@Nullable Gtids ofPrimary) {
    Gtids executed = Gtids.executed(jdbc);
    // A transaction that was run on a replica alone has a GTID there, but no position.
    position = ofPrimary == null ? executed.position() : executed.sharedWith(ofPrimary);
    return position;
  }

  void setGuard(StatementGuard guard) {
    this.guard = guard;
  }

  /** Returns the failure of a statement that fails the build even if caught, or null. */
  @Nullable RuntimeException getStatementFailure() {
    return requireNonNull(guard).getFailure();
  }

  /** Returns whether the application's data source has been asked for this connection. */
  boolean isConnectionUsed() {
    return connectionUsed;
  }

  Connection getUnrecordedConnection() {
    return connection;
  }

  long position() {
    return position;
  }

  /** Returns the same session, unrecorded. */
  JdbcOperations jdbc() {
    return jdbc;
  }

  @Nullable Recording recording() {
    return recording;
  }

  synchronized void begin(Recording started) {
    recording = started;
    overran = false;
  }

  /** Stops recording, and returns whether the build was interrupted for taking too long. */
  synchronized boolean end() {
    recording = null;
    if (overran) {
      Thread.interrupted();
    }
    return overran;
  }

  /** Called from another thread. */
  synchronized void enforce(Duration limit) {
    if (recording != null && System.nanoTime() - recording.startedNanos > limit.toNanos()) {
      overran = true;
      thread.interrupt();
    }
  }

  @SuppressWarnings("ReferenceEquality") // A proxy's equals() would compare the targets.
  @Nullable Connection connectionOf(Object asked) {
    if (asked == dataSource) {
      connectionUsed = true;
      return recorded;
    }
    if (recording != null) {
      recording.usedOtherDataSource = true;
    }
    return null;
  }

  boolean connected() {
    try {
      return connection.isValid(1);
    } catch (SQLException e) {
      return false;
    }
  }

  @Override
  public void close() {
    try (connection) {
      connection.rollback();
    } catch (SQLException e) {
      // Nothing was written, and the pool discards a connection that has failed.
    }
  }

  private void note(QueryInfo query) {
    requireNonNull(guard).checkStatement(query.getQuery());
    if (recording == null) {
      return;
    }
    if (thread.isInterrupted()) {
      throw new CancellationException("the build was interrupted");
    }
    List<@Nullable Object> parameters = new ArrayList<>();
    for (List<ParameterSetOperation> bound : query.getParametersList()) {
      for (ParameterSetOperation operation : bound) {
        Object[] arguments = operation.getArgs();
        if (arguments[0] instanceof Integer index) {
          while (parameters.size() < index) {
            parameters.add(CONVERTED);
          }
          boolean converted = arguments[arguments.length - 1] instanceof Calendar;
          parameters.set(
              index - 1,
              ParameterSetOperation.isSetNullParameterOperation(operation)
                  ? null
                  : converted ? CONVERTED : arguments[1]);
        }
      }
    }
    recording.note(new Recording.Statement(query.getQuery(), parameters));
  }
}
