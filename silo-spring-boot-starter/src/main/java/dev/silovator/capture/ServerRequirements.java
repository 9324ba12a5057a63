package dev.silovator.capture;

import static java.util.Objects.requireNonNull;

import dev.silovator.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcOperations;

/** Checks that a server logs what capture needs, and that the account may read the log. */
public final class ServerRequirements {
  private static final List<Map.Entry<String, String>> SETTINGS =
      List.of(
          Map.entry("binlog_format", "ROW"),
          Map.entry("binlog_row_image", "FULL"),
          Map.entry("binlog_row_metadata", "FULL"),
          Map.entry("binlog_order_commits", "ON"));
  private static final List<String> GTID_MODES =
      List.of("OFF", "OFF_PERMISSIVE", "ON_PERMISSIVE", "ON");
  private static final String READ_STATUS = "REPLICATION CLIENT";
  private static final List<String> PRIVILEGES = List.of("REPLICATION SLAVE", READ_STATUS);
  private static final Pattern BEFORE_8_0_13 = Pattern.compile("8\\.0\\.(\\d|1[0-2])(?!\\d)");
  private static final Pattern BEFORE_8_2 = Pattern.compile("8\\.[01]\\.");
  private static final String ON_MANAGED_SERVER =
      "On a managed server, such as Amazon RDS or Aurora, ";
  private static final Pattern GLOBAL_GRANT = Pattern.compile("GRANT ([A-Z_, ]+) ON \\*\\.\\* TO ");

  /**
   * Something that keeps capture from working.
   *
   * @param problem what is wrong
   * @param fix the statements, or the change to the server's options, that mend it
   */
  public record Fault(String problem, String fix) {

    /** Returns whether it is of a grant, which only an instance that publishes needs. */
    public boolean ofGrant() {
      return fix.startsWith("GRANT ");
    }
  }

  private ServerRequirements() {}

  /** Returns every fault, or none. Filters are seen only once the account may ask for them. */
  public static List<Fault> check(JdbcOperations jdbc) {
    Map<String, String> variables = readVariables(jdbc);
    String version = variables.getOrDefault("version", "");
    String missingFeature = findMissingFeature(version);
    if (missingFeature != null) {
      return List.of(
          new Fault(
              "Server version %s lacks %s.".formatted(version, missingFeature),
              "Use MySQL 8.0.13 or later; on Amazon Aurora, Aurora MySQL 3 or later."));
    }
    List<Fault> faults = new ArrayList<>();
    if (!"ON".equals(variables.get("log_bin"))) {
      faults.add(
          new Fault(
              "The binary log is off.",
              "Restart MySQL with --log-bin, and without --skip-log-bin or --disable-log-bin. "
                  + ON_MANAGED_SERVER
                  + "enable automated backups (RDS), or set binlog_format to ROW in the cluster's parameter group and reboot (Aurora)."));
    }
    String gtidMode = variables.getOrDefault("gtid_mode", "OFF");
    if (!gtidMode.equals("ON")) {
      faults.add(new Fault(wrong("gtid_mode", gtidMode, "ON"), enableGtids(gtidMode)));
    }
    for (Map.Entry<String, String> setting : SETTINGS) {
      String actual = variables.getOrDefault(setting.getKey(), "unknown");
      if (!actual.equals(setting.getValue())) {
        faults.add(
            new Fault(
                wrong(setting.getKey(), actual, setting.getValue()),
                formatSettingFix(setting.getKey(), setting.getValue())));
      }
    }
    Set<String> granted = globalPrivileges(jdbc);
    for (String privilege : PRIVILEGES) {
      if (!granted.contains(privilege)) {
        String account = account(jdbc);
        faults.add(
            new Fault(
                "%s lacks %s, directly or through an active role.".formatted(account, privilege),
                "GRANT %s ON *.* TO %s;".formatted(privilege, account)));
      }
    }
    if (granted.contains(READ_STATUS)) {
      faults.addAll(filters(jdbc, version));
    }
    return List.copyOf(faults);
  }

  /** Returns settings that do not prevent capture, but make recovery from an outage expensive. */
  public static List<Fault> findWarnings(JdbcOperations jdbc) {
    return BinlogRetention.findWarnings(jdbc, readVariables(jdbc));
  }

  /** Returns what capture needs and {@code version} lacks, or null if it lacks nothing. */
  static @Nullable String findMissingFeature(String version) {
    if (version.contains("MariaDB")) {
      return "MySQL's GTID sets (gtid_mode)";
    }
    if (version.startsWith("5.")) {
      return "column names in the binary log (binlog_row_metadata)";
    }
    return BEFORE_8_0_13.matcher(version).lookingAt()
        ? "information_schema.statistics.expression"
        : null;
  }

  /** Returns executable SQL, with the equivalent for a server that forbids it as a comment. */
  static String formatSettingFix(String variable, String value) {
    return "%s -- %sset %s to %s in the parameter group."
        .formatted(persist(variable, value), ON_MANAGED_SERVER, variable, value);
  }

  private static Map<String, String> readVariables(JdbcOperations jdbc) {
    Map<String, String> variables = new TreeMap<>();
    jdbc.query(
        """
        show global variables where variable_name like 'binlog%'
          or variable_name in ('log_bin', 'gtid_mode', 'version', 'aurora_version', 'basedir')\
        """,
        row -> {
          variables.put(row.getString(1), row.getString(2));
        });
    return variables;
  }

  private static String wrong(String variable, String actual, String needed) {
    return "%s is %s, and must be %s.".formatted(variable, actual, needed);
  }

  private static String persist(String variable, String value) {
    return "SET PERSIST %s = %s;".formatted(variable, value);
  }

  // The server changes this mode only one step at a time.
  private static String enableGtids(String mode) {
    StringBuilder fix = new StringBuilder(persist("enforce_gtid_consistency", "ON"));
    for (String step : GTID_MODES.subList(GTID_MODES.indexOf(mode) + 1, GTID_MODES.size())) {
      fix.append(' ').append(persist("gtid_mode", step));
    }
    return fix
        + " -- "
        + ON_MANAGED_SERVER
        + "set enforce_gtid_consistency and gtid-mode to ON in the parameter group and reboot.";
  }

  // With no account named, the server includes what the session's active roles give.
  private static Set<String> globalPrivileges(JdbcOperations jdbc) {
    Set<String> privileges = new TreeSet<>();
    for (String grant : jdbc.query("show grants", (row, n) -> row.getString(1))) {
      Matcher global = GLOBAL_GRANT.matcher(grant);
      if (global.lookingAt()) {
        privileges.addAll(List.of(global.group(1).split(", ?", -1)));
      }
    }
    if (privileges.contains("ALL PRIVILEGES")) {
      privileges.addAll(PRIVILEGES);
    }
    return privileges;
  }

  private static String account(JdbcOperations jdbc) {
    String user = requireNonNull(jdbc.queryForObject("select current_user()", String.class));
    int at = user.lastIndexOf('@');
    return Schema.quote(user.substring(0, at)) + "@" + Schema.quote(user.substring(at + 1));
  }

  private static List<Fault> filters(JdbcOperations jdbc, String version) {
    List<Fault> faults = new ArrayList<>();
    jdbc.query(
        BEFORE_8_2.matcher(version).lookingAt() ? "show master status" : "show binary log status",
        row -> {
          for (String option : List.of("binlog-do-db", "binlog-ignore-db")) {
            String databases = row.getString(option.replace('-', '_'));
            if (!databases.isEmpty()) {
              faults.add(
                  new Fault(
                      "The binary log is filtered by %s=%s.".formatted(option, databases),
                      "Restart MySQL without --%s. %sremove it from the parameter group and reboot."
                          .formatted(option, ON_MANAGED_SERVER)));
            }
          }
        });
    return faults;
  }
}
