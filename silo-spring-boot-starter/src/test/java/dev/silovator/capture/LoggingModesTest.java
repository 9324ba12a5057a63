package dev.silovator.capture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.silovator.events.Row;
import dev.silovator.servers.TestServers;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Sessions that log partial rows or statements. */
class LoggingModesTest {

  @ParameterizedTest
  @ValueSource(strings = {"9.6", "8.0"})
  void partialJsonGivesSameRowsAsFullJson(String version) {
    try (Capture capture = new Capture(version)) {
      capture
          .sql(
              "create table plain (id int primary key, n int)",
              "create table doc (id int primary key, a json, n int, b json, c json, key (n))")
          .start();

      List<Row> expectedRows = captureJsonUpdates(capture);
      capture.sql("set binlog_row_value_options = partial_json");

      assertThat(expectedRows).hasSize(13);
      assertThat(captureJsonUpdates(capture)).isEqualTo(expectedRows);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"minimal", "noblob"})
  void partialRowImageResetsTable(String image) {
    try (Capture capture = new Capture()) {
      capture
          .sql(
              "create table t (id int primary key, n int, body text)",
              "insert into t values (1, 1, 'x')")
          .start();

      assertThat(capture.summary("set binlog_row_image = " + image, "update t set n = 2"))
          .containsExactly("t.reset");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"9.6", "8.4", "8.0"})
  void statementResetsOnlyDatabasesThatItAccessed(String version) {
    String other = TestServers.shared().mysql(version).newDatabase("other").name();
    try (Capture capture = new Capture(version)) {
      capture
          .sql(
              "create table t (id int)",
              "create function add_row() returns int deterministic begin insert into t values (1); return 1; end",
              "use " + other,
              "create table heartbeat (id int primary key, value bigint)",
              "create table audited (id int)",
              "create trigger audit after insert on audited for each row insert into $db.t values (new.id)",
              "create view alias as select id from $db.t",
              "set binlog_format = statement")
          .start();

      assertThat(
              capture.summary(
                  "insert into heartbeat (id, value) values (1, 5) on duplicate key update value = 5",
                  "use $db",
                  "update " + other + ".heartbeat set value = 6",
                  "delete from " + other + ".heartbeat where id = 1",
                  "use " + other))
          .isEmpty();
      assertThat(capture.summary("insert into audited values (1)")).containsExactly("*.reset");
      assertThat(capture.summary("insert into alias values (1)")).containsExactly("*.reset");
      assertThat(capture.summary("insert into heartbeat values (2, $db.add_row())"))
          .containsExactly("*.reset");
      assertThat(capture.summary("do $db.add_row()")).containsExactly("*.reset");
    }
  }

  @Test
  void tableNameIsNotFoldedIntoKeyword() {
    try (Capture capture = new Capture().start()) {
      assertThat(capture.summary("create table ıf (id int)", "drop table ıf"))
          .containsExactly("ıf.schema", "ıf.schema");
    }
  }

  private static List<Row> captureJsonUpdates(Capture capture) {
    return capture
        .changes(
            "insert into plain values (1, 1)",
            "update plain set n = 2",
            "set @j = json_object('k', 'x', 'padding', repeat('p', 4000))",
            "insert into doc values (1, @j, 1, @j, null), (2, null, 2, @j, @j)",
            "update doc set n = n + 10",
            "update doc set b = json_set(b, '$.k', 'y'), n = n + 1",
            "update doc set a = '[]', c = json_remove(c, '$.k') where id = 2",
            "update doc set a = json_replace(a, '$.k', 'z') where id = 1",
            "delete from doc",
            "delete from plain")
        .stream()
        .flatMap(event -> event.rows().stream())
        .toList();
  }
}
