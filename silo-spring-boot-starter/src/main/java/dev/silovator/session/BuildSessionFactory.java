package dev.silovator.session;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.silovator.schema.Schema;
import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcOperations;

/** Sets up the session of a build's connection, and skips that where it is already set up. */
public final class BuildSessionFactory {
  private final ApplicationSessions applicationSessions;
  private final Cache<Connection, SessionState> stateByPhysicalConnection =
      Caffeine.newBuilder().weakKeys().build();
  private final LoadingCache<Schema, SessionUsageIndex> indexBySchema =
      Caffeine.newBuilder().weakKeys().build(SessionUsageIndex::new);

  public BuildSessionFactory(ApplicationSessions applicationSessions) {
    this.applicationSessions = applicationSessions;
  }

  /**
   * Gives {@code connection} the session of {@code tenant}.
   *
   * @param jdbc runs unrecorded statements on {@code connection}
   */
  public BuildSession openSession(
      Connection connection, JdbcOperations jdbc, Schema schema, @Nullable String tenant)
      throws SQLException {
    Connection physical = connection.unwrap(Connection.class);
    SessionState state = applicationSessions.getState(tenant);
    SessionState applied = stateByPhysicalConnection.getIfPresent(physical);
    if (applied == null || !applied.systemVariables().equals(state.systemVariables())) {
      state.applySystemVariables(jdbc);
      stateByPhysicalConnection.put(physical, state);
    }
    return new BuildSession(
        applicationSessions,
        indexBySchema.get(schema),
        tenant,
        jdbc,
        () -> stateByPhysicalConnection.invalidate(physical));
  }
}
