package dev.silovator.mysql;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.regex.Pattern;
import net.ttddyy.dsproxy.ConnectionInfo;
import net.ttddyy.dsproxy.ExecutionInfo;
import net.ttddyy.dsproxy.QueryInfo;
import net.ttddyy.dsproxy.listener.MethodExecutionContext;
import net.ttddyy.dsproxy.listener.NoOpMethodExecutionListener;
import net.ttddyy.dsproxy.listener.NoOpQueryExecutionListener;
import net.ttddyy.dsproxy.proxy.ProxyConfig;

/** Notices each thread's writes and commits at the JDBC level, and adds no statement to them. */
public final class WriteObserver {
  private static final Pattern QUERY =
      Pattern.compile(
          "(?is)(?:[\\s(]|/\\*.*?\\*/)*+(?:select|show|with(?!.*\\b(?:update|delete)\\b))\\b");

  private final LongAdder backgroundQueryCount = new LongAdder();
  private final ThreadLocal<Writes> writes =
      ThreadLocal.withInitial(() -> new Writes(backgroundQueryCount));
  private final ProxyConfig config =
      ProxyConfig.Builder.create()
          .queryListener(
              new NoOpQueryExecutionListener() {
                @Override
                public void afterQuery(ExecutionInfo execution, List<QueryInfo> queries) {
                  boolean readOnly =
                      queries.stream()
                          .allMatch(query -> QUERY.matcher(query.getQuery()).lookingAt());
                  writes.get().countStatement(readOnly);
                  if (!readOnly) {
                    wrote(execution);
                  }
                }
              })
          .methodListener(
              new NoOpMethodExecutionListener() {
                @Override
                public void afterMethod(MethodExecutionContext call) {
                  if (call.getTarget() instanceof Connection) {
                    called(call);
                  }
                }
              })
          .build();
  private final AtomicLong connections = new AtomicLong();

  public Writes ofThisThread() {
    return writes.get();
  }

  public Connection observe(Connection connection) {
    ConnectionInfo info = new ConnectionInfo();
    info.setConnectionId(Long.toString(connections.incrementAndGet()));
    return config.getJdbcProxyFactory().createConnection(connection, info, config);
  }

  private void wrote(ExecutionInfo execution) {
    Writes own = writes.get();
    own.wrote(execution.getConnectionId());
    boolean committed;
    try {
      committed = execution.getStatement().getConnection().getAutoCommit();
    } catch (SQLException e) {
      committed = true;
    }
    if (committed) {
      own.ended(execution.getConnectionId(), false);
    }
  }

  private void called(MethodExecutionContext call) {
    Object[] arguments = call.getMethodArgs();
    boolean bare = arguments == null || arguments.length == 0;
    String connection = call.getConnectionInfo().getConnectionId();
    switch (call.getMethod().getName()) {
      case "commit", "close", "abort" -> writes.get().ended(connection, false);
      case "rollback" -> {
        if (bare) {
          writes.get().ended(connection, true);
        }
      }
      case "setAutoCommit" -> {
        if (arguments != null && Boolean.TRUE.equals(arguments[0])) {
          writes.get().ended(connection, false);
        }
      }
      default -> {}
    }
  }
}
