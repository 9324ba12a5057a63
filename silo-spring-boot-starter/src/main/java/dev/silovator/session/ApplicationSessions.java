package dev.silovator.session;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.silovator.SiloTenants;
import dev.silovator.mysql.DataSourceGraph;
import dev.silovator.schema.Schema;
import dev.silovator.settings.Misconfigured;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcOperations;

/** The session that the application's data source gives each tenant, read once and cached. */
public final class ApplicationSessions {
  static final String DECLARE_TENANTS =
      "A build has no caller, so all callers would get one tenant's data. Declare a "
          + SiloTenants.class.getName()
          + " bean, or set silo.enabled=false.";

  private static final int MAX_CACHED_ENTRIES = 20_000;

  private final JdbcOperations ownJdbc;
  private final SessionProbe probe;
  private final boolean multiTenant;
  private final boolean customized;
  private final boolean routes;
  private final SessionState ownState;
  private final Cache<Optional<String>, SessionState> stateByTenant =
      Caffeine.newBuilder().maximumSize(MAX_CACHED_ENTRIES).build();
  private final Cache<VariableKey, Optional<Object>> variables =
      Caffeine.newBuilder().maximumSize(MAX_CACHED_ENTRIES).build();

  /** The call chain by which the data source reads the caller's context, or null. */
  private volatile @Nullable String callerContextRead;

  private volatile boolean routesByCaller;

  private record VariableKey(@Nullable String tenant, String name) {}

  public ApplicationSessions(
      DataSourceGraph application, JdbcOperations ownJdbc, @Nullable SiloTenants tenants) {
    this.ownJdbc = ownJdbc;
    this.probe = new SessionProbe(application, tenants);
    this.multiTenant = tenants != null;
    this.customized = application.isCustomized();
    this.routes = application.getRoutingTargets().size() > 1;
    this.ownState = SessionState.read(ownJdbc);
  }

  /** Throws {@link Misconfigured} if builds could not have the session of every caller. */
  public void validate(TenancyDetector detector) {
    callerContextRead = detector.findConnectionContextRead().orElse(null);
    routesByCaller = detector.routesByCaller();
    probe
        .queryRoutingTargets(routesByCaller, SessionState::read)
        .forEach(state -> requireSameDatabase(state, "A target of the routing data source"));
    if (!multiTenant || !customized) {
      getState(null);
    }
    if (customized && !isPerTenant()) {
      // Now, while no request can have left a value of its own on a pooled connection.
      Schema schema = Schema.load(ownJdbc);
      SessionUsage usage = new SessionUsageIndex(schema).findSchemaUsage(schema);
      usage.readVariables().forEach(name -> getVariable(null, name));
      if (usage.readsUser() && routes) {
        requireAgreement(
            "user()",
            probe.queryRoutingTargets(routesByCaller, jdbc -> SessionState.read(jdbc).user()));
      }
    }
  }

  boolean isMultiTenant() {
    return multiTenant;
  }

  /** Returns whether the data source may set user variables that differ between callers. */
  boolean hasCallerVariables() {
    return callerContextRead != null || isPerTenant();
  }

  SessionState getOwnState() {
    return ownState;
  }

  SessionState getState(@Nullable String tenant) {
    String probedTenant = customized ? tenant : null;
    return stateByTenant.get(
        Optional.ofNullable(probedTenant),
        _ -> {
          SessionState state = probe.queryAsTenant(probedTenant, SessionState::read);
          requireSameDatabase(
              state,
              probedTenant == null ? "The data source" : "The connection of tenant " + tenant);
          return state;
        });
  }

  /** Returns the value that the data source gives the user variable {@code name}. */
  Optional<Object> getVariable(@Nullable String tenant, String name) {
    if (callerContextRead != null && !multiTenant) {
      throw new Misconfigured(
          "SQL reads the user variable @%s, and the data source sets up each connection for its caller: %s. %s"
              .formatted(name, callerContextRead, DECLARE_TENANTS));
    }
    Function<JdbcOperations, Optional<Object>> query =
        jdbc ->
            Optional.ofNullable(jdbc.queryForObject("select @" + Schema.quote(name), Object.class));
    if (isPerTenant()) {
      return variables.get(new VariableKey(tenant, name), _ -> probe.queryAsTenant(tenant, query));
    }
    Optional<Object> sharedValue =
        variables.get(
            new VariableKey(null, name),
            _ -> {
              if (routes) {
                return requireAgreement(
                    "@" + name, probe.queryRoutingTargets(routesByCaller, query));
              }
              // The library's own connections have run the URL's and Hikari's initialisation too.
              return customized ? probe.queryAsTenant(null, query) : query.apply(ownJdbc);
            });
    if (tenant != null
        && customized
        && !sharedValue.equals(
            variables.get(
                new VariableKey(tenant, name), _ -> probe.queryAsTenant(tenant, query)))) {
      // The value may be one that another tenant's request left on the pooled connection.
      throw new Misconfigured(
          "The user variable @%s differs between connections, but the data source does not read the tenant. Set it in the data source's getConnection(), from the tenant that SiloTenants returns."
              .formatted(name));
    }
    return sharedValue;
  }

  private boolean isPerTenant() {
    return multiTenant && (routes || callerContextRead != null);
  }

  private static <T> T requireAgreement(String expression, List<T> values) {
    if (!values.stream().allMatch(value -> Objects.equals(value, values.getFirst()))) {
      throw new Misconfigured(
          "SQL reads %s, which differs between the targets of the routing data source. %s"
              .formatted(expression, DECLARE_TENANTS));
    }
    return values.getFirst();
  }

  private void requireSameDatabase(SessionState state, String subject) {
    boolean sameName = Objects.equals(state.database(), ownState.database());
    if (!sameName || !state.sharesHistoryWith(ownState)) {
      throw new Misconfigured(
          "%s uses the database %s%s, but silos follow only the database %s. Keep all tenants in one database, correct silo.mysql.url, or set silo.enabled=false."
              .formatted(
                  subject,
                  state.database(),
                  sameName ? " on an unrelated server" : "",
                  ownState.database()));
    }
  }
}
