package dev.silovator.capture;

import com.mysql.cj.exceptions.MysqlErrorNumbers;
import dev.silovator.capture.ServerRequirements.Fault;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.JdbcOperations;

/** Checks that the server retains its binary log long enough for a publisher to resume. */
final class BinlogRetention {
  private static final Duration MIN_RETENTION = Duration.ofHours(24);
  private static final String RDS_SETTING = "binlog retention hours";
  private static final String CONSEQUENCE =
      " If no publisher runs until unread transactions are purged, every document is rebuilt.";
  private static final String RDS_FIX =
      "CALL mysql.rds_set_configuration('%s', %d);".formatted(RDS_SETTING, MIN_RETENTION.toHours());

  private BinlogRetention() {}

  /** Returns one warning if retention is under {@link #MIN_RETENTION} or unknown, else none. */
  static List<Fault> findWarnings(JdbcOperations jdbc, Map<String, String> variables) {
    try {
      return checkRdsRetention(jdbc);
    } catch (DataAccessException e) {
      // An account without EXECUTE is denied whether or not the procedure exists.
      int errorCode =
          e.getMostSpecificCause() instanceof SQLException cause ? cause.getErrorCode() : 0;
      if (errorCode != MysqlErrorNumbers.ER_SP_DOES_NOT_EXIST
          && errorCode != MysqlErrorNumbers.ER_PROCACCESS_DENIED_ERROR) {
        throw e;
      }
    }
    if (variables.containsKey("aurora_version")
        || variables.getOrDefault("basedir", "").startsWith("/rdsdbbin/")) {
      return List.of(
          new Fault(
              "The account may not call mysql.rds_show_configuration, so '%s' is unknown; by default Amazon RDS retains no binary log.%s"
                  .formatted(RDS_SETTING, CONSEQUENCE),
              "As the master user: %s Grant EXECUTE on mysql.rds_show_configuration to have it checked."
                  .formatted(RDS_FIX)));
    }
    return checkExpiry(variables);
  }

  private static List<Fault> checkRdsRetention(JdbcOperations jdbc) {
    return jdbc.queryForList("call mysql.rds_show_configuration()").stream()
        .filter(row -> RDS_SETTING.equals(row.get("name")))
        .map(row -> Objects.toString(row.get("value"), "NULL"))
        .filter(
            hours -> !hours.matches("\\d{1,9}") || Long.parseLong(hours) < MIN_RETENTION.toHours())
        .map(hours ->
            new Fault(
                "'%s' is %s, so Amazon RDS may purge the binary log within %d hours.%s"
                    .formatted(RDS_SETTING, hours, MIN_RETENTION.toHours(), CONSEQUENCE),
                RDS_FIX))
        .toList();
  }

  private static List<Fault> checkExpiry(Map<String, String> variables) {
    long seconds = Long.parseLong(variables.getOrDefault("binlog_expire_logs_seconds", "0"));
    if (seconds == 0
        || seconds >= MIN_RETENTION.toSeconds()
        || "OFF".equals(variables.get("binlog_expire_logs_auto_purge"))) {
      return List.of();
    }
    return List.of(
        new Fault(
            "binlog_expire_logs_seconds is %d, which is under %d hours.%s"
                .formatted(seconds, MIN_RETENTION.toHours(), CONSEQUENCE),
            ServerRequirements.formatSettingFix(
                "binlog_expire_logs_seconds", String.valueOf(MIN_RETENTION.toSeconds()))));
  }
}
