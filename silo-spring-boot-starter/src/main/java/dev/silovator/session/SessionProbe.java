package dev.silovator.session;

import dev.silovator.SiloTenants;
import dev.silovator.loop.Loop;
import dev.silovator.mysql.DataSourceGraph;
import dev.silovator.settings.Misconfigured;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.jdbc.core.JdbcOperations;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** Runs queries on connections borrowed from the application, to learn how it sets them up. */
final class SessionProbe {
  private static final Duration TIMEOUT = Duration.ofSeconds(10);

  private final DataSourceGraph application;
  private final @Nullable SiloTenants tenants;

  SessionProbe(DataSourceGraph application, @Nullable SiloTenants tenants) {
    this.application = application;
    this.tenants = tenants;
  }

  /** Returns the result of {@code query} on a connection that {@code tenant} would get. */
  <T> T queryAsTenant(@Nullable String tenant, Function<JdbcOperations, T> query) {
    Supplier<T> task = () -> runQuery(application.getRoot(), query);
    return callOnNewThread(
        tenant == null || tenants == null ? task : () -> tenants.callAsTenant(tenant, task));
  }

  /**
   * Returns the result of {@code query} on each target of a routing data source.
   *
   * @param requiresAll whether a target that is down fails the call; a replica need not
   */
  <T> List<T> queryRoutingTargets(boolean requiresAll, Function<JdbcOperations, T> query) {
    List<T> results = new ArrayList<>();
    for (DataSource target : application.getRoutingTargets()) {
      try {
        results.add(callOnNewThread(() -> runQuery(target, query)));
      } catch (DataAccessResourceFailureException e) {
        if (requiresAll) {
          throw new Misconfigured(
              "A target of the routing data source does not answer, so it is unknown whether it is a replica or a tenant's database. Start that server, or remove the target.",
              e);
        }
      }
    }
    return results.isEmpty() && !application.getRoutingTargets().isEmpty()
        ? List.of(queryAsTenant(null, query))
        : results;
  }

  private static <T> T runQuery(DataSource dataSource, Function<JdbcOperations, T> query) {
    try (Connection connection = dataSource.getConnection()) {
      return query.apply(new JdbcTemplate(new SingleConnectionDataSource(connection, true)));
    } catch (SQLException e) {
      throw new DataAccessResourceFailureException(
          "The application's data source gave no connection", e);
    }
  }

  /** On a build's thread, the data source would return the build's own connection. */
  private static <T> T callOnNewThread(Supplier<T> task) {
    FutureTask<T> future = new FutureTask<>(task::get);
    Loop.thread("session-probe", future).start();
    try {
      return future.get(TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new DataAccessResourceFailureException("Interrupted while reading the session", e);
    } catch (TimeoutException e) {
      throw new DataAccessResourceFailureException(
          "The application's data source gave no connection within " + TIMEOUT.toSeconds() + " s",
          e);
    } finally {
      future.cancel(true);
    }
  }
}
