package dev.silovator.capture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.silovator.capture.ServerRequirements.Fault;
import dev.silovator.events.Event;
import dev.silovator.events.Kind;
import dev.silovator.mysql.Gtids;
import dev.silovator.mysql.MySqlAccount;
import dev.silovator.schema.Schema;
import dev.silovator.servers.TestMySql;
import dev.silovator.servers.TestServers;
import dev.silovator.tracking.Analyser;
import dev.silovator.tracking.Dependencies;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.dao.DataAccessException;

/**
 * Starts a server with every setting wrong, mends it as told, and then tests what needs its own.
 */
class ServerRequirementsTest {
  private static TestServers servers;
  private static TestMySql mysql;
  private static List<Fault> faultsAtFirst;

  @BeforeAll
  static void startAndMendAServer() {
    servers =
        TestServers.isolated(
            List.of(
                "--gtid-mode=OFF",
                "--enforce-gtid-consistency=OFF",
                "--binlog-format=MIXED",
                "--binlog-row-image=MINIMAL",
                "--binlog-order-commits=OFF",
                "--binlog-ignore-db=scratch",
                "--binlog-checksum=NONE",
                "--max-binlog-stmt-cache-size=65536",
                "--performance-schema=OFF",
                "--federated",
                "--mysqlx=OFF"),
            List.of());
    mysql = servers.mysql();
    try (Capture capture = new Capture(mysql)) {
      faultsAtFirst = ServerRequirements.check(capture.jdbc);
      apply(capture, faultsAtFirst);
    }
  }

  @AfterAll
  static void deleteTheServer() {
    servers.close();
  }

  @Test
  void eachWrongSettingIsNamedAndItsFixMendsIt() {
    Fault filter =
        new Fault(
            "The binary log is filtered by binlog-ignore-db=scratch.",
            "Restart MySQL without --binlog-ignore-db. On a managed server, such as Amazon RDS or Aurora, remove it from the parameter group and reboot.");
    assertThat(faultsAtFirst)
        .extracting(Fault::problem)
        .containsExactly(
            "gtid_mode is OFF, and must be ON.",
            "binlog_format is MIXED, and must be ROW.",
            "binlog_row_image is MINIMAL, and must be FULL.",
            "binlog_row_metadata is MINIMAL, and must be FULL.",
            "binlog_order_commits is OFF, and must be ON.",
            filter.problem());
    assertThat(faultsAtFirst).allMatch(fault -> fault.fix().contains("parameter group"));
    try (Capture capture = new Capture(mysql)) {
      assertThat(ServerRequirements.check(capture.jdbc)).containsExactly(filter);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"9.6", "8.4", "8.0"})
  void grantsCountDirectlyOrThroughAnActiveRole(String version) {
    try (Capture capture = new Capture(version)) {
      assertThat(ServerRequirements.check(capture.jdbc)).isEmpty();
      capture.sql(
          "create user $db identified by 'x'",
          "grant all on $db.* to $db",
          "grant replication_slave_admin on *.* to $db",
          "create role $db_r",
          "grant replication slave on *.* to $db_r");
      var account = new MySqlAccount(capture.database.jdbcUrl(), capture.database.name(), "x");
      assertThat(ServerRequirements.check(capture.session(account))).hasSize(2);

      capture.sql("grant $db_r to $db", "set default role all to $db");
      List<Fault> faults = ServerRequirements.check(capture.session(account));
      assertThat(faults)
          .extracting(Fault::fix)
          .containsExactly("GRANT REPLICATION CLIENT ON *.* TO `" + account.username() + "`@`%`;");
      apply(capture, faults);
      assertThat(ServerRequirements.check(capture.session(account))).isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "5.7.44-log, column names in the binary log (binlog_row_metadata)",
    "8.0.12, information_schema.statistics.expression",
    "11.4.2-MariaDB, MySQL's GTID sets (gtid_mode)",
    "8.0.13,",
    "8.0.mysql_aurora.3.04.0,",
    "8.1.0,",
    "8.3.0,"
  })
  void refusesOnlyVersionsThatLackFeature(String version, String expectedFeature) {
    assertThat(ServerRequirements.findMissingFeature(version)).isEqualTo(expectedFeature);
  }

  @Test
  void warnsAboutShortRetention() {
    try (Capture capture =
        new Capture(mysql)
            .sql(
                "set global binlog_expire_logs_seconds = 3600",
                "create user $db identified by 'x'",
                "grant all on $db.* to $db")) {
      var unprivileged =
          capture.session(
              new MySqlAccount(capture.database.jdbcUrl(), capture.database.name(), "x"));
      List<Fault> warnings = ServerRequirements.findWarnings(unprivileged);

      assertThat(warnings)
          .extracting(Fault::problem)
          .singleElement()
          .asString()
          .startsWith("binlog_expire_logs_seconds is 3600");
      assertThat(ServerRequirements.check(capture.jdbc)).doesNotContainAnyElementsOf(warnings);
      assertThat(BinlogRetention.findWarnings(unprivileged, Map.of("basedir", "/rdsdbbin/mysql/")))
          .extracting(Fault::fix)
          .singleElement()
          .asString()
          .contains("rds_set_configuration", "EXECUTE");
      apply(capture, warnings);
      assertThat(ServerRequirements.findWarnings(capture.jdbc)).isEmpty();
    }
  }

  @Test
  void warnsAboutRetentionOnRds() {
    try (Capture capture = new Capture(mysql)) {
      capture.sql(
          "create table mysql.rds_configuration (name varchar(99), value varchar(99))",
          "insert into mysql.rds_configuration values ('source delay', '0'), ('binlog retention hours', null)",
          "create procedure mysql.rds_show_configuration() select * from mysql.rds_configuration",
          "create procedure mysql.rds_set_configuration(n text, v int) update mysql.rds_configuration set value = v where name = n");
      try {
        List<Fault> warnings = ServerRequirements.findWarnings(capture.jdbc);

        assertThat(warnings)
            .extracting(Fault::problem)
            .singleElement()
            .asString()
            .startsWith("'binlog retention hours' is NULL");
        apply(capture, warnings);
        assertThat(ServerRequirements.findWarnings(capture.jdbc)).isEmpty();
      } finally {
        capture.sql("drop procedure mysql.rds_show_configuration");
      }
    }
  }

  @Test
  void ignoresRdsHousekeepingStatements() {
    try (Capture capture = new Capture(mysql)) {
      capture.sql("create table mysql.rds_heartbeat2 (id int primary key, value bigint)").start();

      assertThat(
              capture.summary(
                  "set binlog_format = statement",
                  "INSERT INTO mysql.rds_heartbeat2(id, value) values (1,1483041015005) ON DUPLICATE KEY UPDATE value = 1483041015005",
                  "DELETE FROM mysql.rds_heartbeat2 where id = 1"))
          .isEmpty();
    }
  }

  @Test
  void reportsFederatedTableAsUntracked() {
    try (Capture capture = new Capture(mysql)) {
      capture.sql(
          "create table remote (id int) engine = federated connection = 'mysql://root@127.0.0.1:%d/$db/t'"
              .formatted(mysql.port()),
          "create table discarded (id int) engine = blackhole");
      Analyser analyser = new Analyser(Schema.load(capture.jdbc));

      for (String sql : List.of("select * from remote, discarded", "table remote")) {
        Dependencies dependencies = analyser.begin("silo", List.of());
        dependencies.record(sql, List.of());
        assertThat(dependencies.untracked())
            .singleElement()
            .asString()
            .contains("remote", "FEDERATED");
      }
    }
  }

  @Test
  void restartResetsMemoryTable() {
    try (Capture capture = new Capture(mysql)) {
      capture.sql("create table cached (id int) engine = memory", "insert into cached values (1)");
      Gtids start = capture.executed();
      mysql.stop();
      mysql.start();
      // The server starts with its original flags.
      try (Capture restarted = new Capture(mysql)) {
        apply(restarted, faultsAtFirst);
      }

      List<Event> events = new CopyOnWriteArrayList<>();
      try (BinlogTail tail = capture.tail(capture.account(), start, events::add)) {
        var _ = Capture.inBackground(tail);
        Capture.soon()
            .until(() ->
                events.stream()
                    .anyMatch(
                        event -> "cached".equals(event.table()) && event.kind() == Kind.RESET));
      }
    }
  }

  @Test
  void rowsLoggedWithoutColumnNamesResetTheirTable() {
    try (Capture capture = new Capture(mysql).sql("create table t (id int)").start()) {
      assertThat(
              capture.summary(
                  "set global binlog_row_metadata = minimal",
                  "insert into t values (1)",
                  "set global binlog_row_metadata = full",
                  "insert into t values (2)"))
          .containsExactly("t.reset", "t.create");
    }
  }

  @Test
  void changeThatTheServerFailedToLogResetsEverything() {
    try (Capture capture = new Capture(mysql)) {
      capture.sql("create table t (id int, x text) engine = myisam").start();
      String tooLarge = "insert t select id, repeat('x', 200) from " + StreamingTest.numbers(1000);
      assertThatThrownBy(() -> capture.sql(tooLarge)).isInstanceOf(DataAccessException.class);
      assertThat(capture.summary("insert into t values (1, '')")).endsWith("*.reset", "t.create");
    }
  }

  @Test
  void purgedStartIsRefused() {
    try (Capture capture = new Capture(mysql)) {
      Gtids start = capture.executed();
      capture.sql("create table t (id int)", "flush binary logs");
      String newest =
          capture.jdbc.queryForObject("show binary log status", (row, n) -> row.getString(1));
      // The server keeps a file for as long as an earlier test's connection is reading it.
      Capture.soon()
          .until(() ->
              !start.contains(
                  Gtids.purged(capture.sql("purge binary logs to '" + newest + "'").jdbc)));
      List<Event> events = new CopyOnWriteArrayList<>();
      ConnectionTest.assertFails(
          Capture.inBackground(capture.tail(capture.account(), start, events::add)), "purged");
      assertThat(events).isEmpty();
    }
  }

  private static void apply(Capture capture, List<Fault> faults) {
    faults.stream()
        .map(fault -> fault.fix().replaceFirst(" -- .*", ""))
        .filter(sql -> sql.endsWith(";"))
        .forEach(sql -> capture.sql(sql.split(";")));
  }
}
