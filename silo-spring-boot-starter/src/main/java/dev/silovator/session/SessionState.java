package dev.silovator.session;

import static java.util.Objects.requireNonNull;

import dev.silovator.mysql.Gtids;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcOperations;

/**
 * What a session's queries depend on, apart from rows and user variables.
 *
 * @param database the default database
 * @param serverUuid the server's UUID
 * @param executed the server's transactions when the state was read
 * @param user the name of the account
 * @param systemVariables the values of {@link #SYSTEM_VARIABLES}, in that order
 */
record SessionState(
    @Nullable String database,
    String serverUuid,
    Gtids executed,
    String user,
    List<Object> systemVariables) {

  /** The session variables that change a query's result, or the order of its rows. */
  private static final List<String> SYSTEM_VARIABLES =
      List.of(
          "block_encryption_mode",
          "collation_connection",
          "cte_max_recursion_depth",
          "default_week_format",
          "div_precision_increment",
          "group_concat_max_len",
          "lc_time_names",
          "max_sort_length",
          "optimizer_switch",
          "sort_buffer_size",
          "sql_auto_is_null",
          "sql_mode",
          "time_zone",
          "windowing_use_high_precision");

  private static final int FIRST_VARIABLE_COLUMN = 5;
  private static final String SELECT =
      "select database(), @@server_uuid, @@global.gtid_executed, current_user(), "
          + SYSTEM_VARIABLES.stream()
              .map(name -> "@@session." + name)
              .collect(Collectors.joining(", "));
  private static final String SET =
      SYSTEM_VARIABLES.stream()
          .map(name -> "@@session." + name + " = ?")
          .collect(Collectors.joining(", ", "set ", ""));

  static SessionState read(JdbcOperations jdbc) {
    return requireNonNull(
        jdbc.queryForObject(
            SELECT,
            (row, _) -> {
              List<Object> values = new ArrayList<>();
              for (int i = 0; i < SYSTEM_VARIABLES.size(); i++) {
                values.add(row.getObject(FIRST_VARIABLE_COLUMN + i));
              }
              return new SessionState(
                  row.getString(1),
                  row.getString(2),
                  Gtids.parse(row.getString(3)),
                  row.getString(4),
                  List.copyOf(values));
            }));
  }

  void applySystemVariables(JdbcOperations jdbc) {
    jdbc.update(SET, systemVariables.toArray());
  }

  /** Returns whether both servers are the same, or one replicates the other. */
  boolean sharesHistoryWith(SessionState other) {
    return serverUuid.equals(other.serverUuid) || executed.sharedWith(other.executed) > 0;
  }
}
