package dev.silovator.session;

import dev.silovator.schema.Schema;
import dev.silovator.settings.Misconfigured;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcOperations;

/** The session of one snapshot. Only the snapshot's thread uses it. */
public final class BuildSession {
  private static final Pattern SESSION_STATEMENT =
      Pattern.compile("(?i)\\s*+(?:set\\b|use\\s++`?(?<database>[^`;\\s]++))");

  private final ApplicationSessions applicationSessions;
  private final SessionUsageIndex index;
  private final @Nullable String tenant;
  private final JdbcOperations jdbc;
  private final Runnable onSystemVariableChange;
  private final Set<String> definedVariables = new HashSet<>();

  BuildSession(
      ApplicationSessions applicationSessions,
      SessionUsageIndex index,
      @Nullable String tenant,
      JdbcOperations jdbc,
      Runnable onSystemVariableChange) {
    this.applicationSessions = applicationSessions;
    this.index = index;
    this.tenant = tenant;
    this.jdbc = jdbc;
    this.onSystemVariableChange = onSystemVariableChange;
  }

  /** Defines the user variables that {@code sql} reads, or throws if a build cannot know one. */
  public void prepareFor(String sql) {
    Matcher sessionStatement = SESSION_STATEMENT.matcher(sql);
    if (sessionStatement.lookingAt()) {
      onSystemVariableChange.run();
      requireOwnDatabase(sessionStatement.group("database"));
    }
    SessionUsage usage = index.findUsage(sql);
    if (usage.readsUser()) {
      requireSameUser();
    }
    if (!usage.hiddenDefinitions().isEmpty() && applicationSessions.hasCallerVariables()) {
      throw new Misconfigured(
          "A build uses %s, whose definition the account may not see, so it is unknown whether that reads a variable that the data source sets for its caller. Grant SHOW VIEW and SHOW_ROUTINE."
              .formatted(String.join(", ", usage.hiddenDefinitions())));
    }
    for (String name : usage.readVariables()) {
      if (!definedVariables.contains(name)) {
        defineVariable(name);
      }
    }
    definedVariables.addAll(usage.assignedVariables());
  }

  /** Throws if the application's code selects another {@code database} for this connection. */
  public void requireOwnDatabase(@Nullable String database) {
    String ownDatabase = applicationSessions.getOwnState().database();
    if (database != null && !database.equals(ownDatabase)) {
      throw new Misconfigured(
          "A build%s switches to the database %s, but silos follow only the database %s. Keep all tenants in one database, or set silo.enabled=false."
              .formatted(tenant == null ? "" : " of tenant " + tenant, database, ownDatabase));
    }
  }

  private void defineVariable(String name) {
    Optional<Object> value = applicationSessions.getVariable(tenant, name);
    // A caller without a tenant has no value either.
    if (value.isEmpty() && !(applicationSessions.isMultiTenant() && tenant == null)) {
      throw new Misconfigured(
          "A build reads the user variable @%s, which neither it nor the data source has set, so it would not get the caller's value. Put the value in the presenter's key and set it there, or set it in the data source."
              .formatted(name));
    }
    jdbc.update("set @" + Schema.quote(name) + " = ?", new Object[] {value.orElse(null)});
    definedVariables.add(name);
  }

  private void requireSameUser() {
    String applicationUser = applicationSessions.getState(tenant).user();
    String ownUser = applicationSessions.getOwnState().user();
    if (!applicationUser.equals(ownUser)) {
      throw new Misconfigured(
          "A build reads user(), which is %s for the application and %s for builds. Use one account for both, and tell tenants apart by a user variable."
              .formatted(applicationUser, ownUser));
    }
  }
}
