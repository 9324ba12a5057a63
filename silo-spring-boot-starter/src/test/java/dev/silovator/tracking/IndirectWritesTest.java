package dev.silovator.tracking;

import com.mysql.cj.jdbc.JdbcConnection;
import dev.silovator.servers.TestServers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.ConnectionCallback;

/** Writes that change a table for which the binary log has no rows event. */
class IndirectWritesTest {
  private static final String COUNT_CHILDREN = "select count(*) from child where parent_id = ";

  @Test
  void infersCascadesOnlyForEventsThatDidNotLogThem() {
    try (var db =
        new TrackedDatabase(
            "9.6",
            TrackedDatabase.script(
                """
                create table parent (id int primary key);
                create table child (id int primary key, parent_id int, foreign key (parent_id) references parent (id) on delete cascade);
                insert into parent values (1), (2), (3);
                insert into child values (1, 1), (2, 2), (3, 3)\
                """))) {
      db.assertDoesNotInvalidate(
          "select * from child where id = 3", "delete from parent where id = 1");

      resetConnection(db);

      db.assertInvalidates(COUNT_CHILDREN + 2, "delete from parent where id = 2");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"9.6", "8.4"})
  void tracksCascadesFromAnotherDatabase(String version) {
    String other = TestServers.shared().mysql(version).newDatabase("other").name();
    try (var db =
        new TrackedDatabase(
            version,
            TrackedDatabase.script(
                """
                create table $other.root (id int primary key);
                create table $other.unrelated (id int primary key);
                create table $other.parent (id int primary key, root_id int, n int);
                create table child (id int primary key, parent_id int, foreign key (parent_id) references $other.parent (id) on delete cascade);
                create table leaf (child_id int, foreign key (child_id) references child (id) on delete cascade);
                insert into $other.root values (1), (2), (3);
                insert into $other.unrelated values (1);
                insert into $other.parent values (1, 1, 0), (2, 2, 0), (3, 3, 0);
                insert into child values (1, 1), (2, 2), (3, 3);
                insert into leaf values (2)\
                """
                    .replace("$other", other)))) {
      resetConnection(db);

      db.assertInvalidates(COUNT_CHILDREN + 1, "delete from " + other + ".parent where id = 1");
      db.write(
          "alter table %s.parent add foreign key (root_id) references %s.root (id) on delete cascade"
              .formatted(other, other));
      db.assertInvalidates(
          "select count(*) from leaf where child_id = 2",
          "delete from " + other + ".root where id = 2");
      db.assertDoesNotInvalidate(
          COUNT_CHILDREN + 3,
          "update " + other + ".parent set n = 1",
          "delete from " + other + ".unrelated");
      db.jdbc.execute("set binlog_format = statement");
      db.assertInvalidates(
          COUNT_CHILDREN + 3,
          "delete from " + other + ".root where id = 3",
          "commit",
          "set binlog_format = row",
          "begin");
    }
  }

  @Test
  void tracksMergeTablesAndTheirMembers() {
    String other = TestServers.shared().mysql().newDatabase("other").name();
    try (var db =
        new TrackedDatabase(
            "9.6",
            TrackedDatabase.script(
                """
                create table a (id int, key (id)) engine = myisam;
                create table `b, c` like a;
                create table unrelated like a;
                create table $other.d like a;
                create table merged (id int, key (id)) engine = merge union = ($other.d, `b, c`, a) insert_method = last;
                create table overlapping (id int, key (id)) engine = merge union = (a);
                create table $other.merged (id int, key (id)) engine = merge union = ($db.a) insert_method = last\
                """
                    .replace("$other", other)))) {
      String countMerged = "select count(*) from merged where id = 1";

      db.assertInvalidates(countMerged, "insert into a values (1)");
      db.assertInvalidates(countMerged, "insert into `b, c` values (1)");
      db.assertInvalidates(countMerged, "insert into " + other + ".d values (1)");
      db.assertInvalidates(countMerged, "truncate `b, c`");
      db.assertInvalidates("select count(*) from a", "insert into merged values (1)");
      db.assertInvalidates("select count(*) from a", "insert into " + other + ".merged values (1)");
      db.assertInvalidates("select count(*) from overlapping", "insert into merged values (1)");
      db.assertInvalidates("select count(*) from a", "truncate merged");
      db.assertDoesNotInvalidate(countMerged, "insert into unrelated values (1)");
    }
  }

  /** Sends COM_RESET_CONNECTION, after which MySQL 9.6 leaves cascades to InnoDB. */
  private static void resetConnection(TrackedDatabase db) {
    db.jdbc.execute(
        (ConnectionCallback<Void>)
            connection -> {
              connection.unwrap(JdbcConnection.class).resetServerState();
              return null;
            });
  }
}
