package dev.silovator.capture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.silovator.events.Kind;
import java.util.List;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StatementsTest {
  private static final String DEFINITIONS =
      """
      create table a (id int primary key, n int) => a.schema
      create table if not exists `odd``.name` like a => odd`.name.schema
      /* drop table x */ alter /* y */ table a comment 'it\\'s rename to z' => a.schema
      /*!50001 alter table */ /*!999999 x */ a /*!50001 rename column n to m */ => a.schema
      create unique index `on` using btree on a (m) => a.schema
      drop index `on` on $db.a => a.schema
      alter table a add c int, rename to b => a.schema b.schema
      rename table b to a, `odd``.name` to c => b.schema a.schema odd`.name.schema c.schema
      create or replace algorithm = merge sql security invoker view v as select * from a => v.schema
      alter view v as select id from a => v.schema
      drop view if exists v => v.schema
      create function f() returns int deterministic return 1 => *.schema
      drop function f => *.schema
      create procedure p() select 1 => *.schema
      truncate a => a.reset
      truncate table $db . `c` => c.reset
      create table p (id int primary key, n int) partition by hash (id) partitions 2 => p.schema
      alter table p exchange partition p0 with table c => p.schema c.schema
      alter table p truncate partition p1 => p.schema
      drop table p, c => p.schema c.schema
      set sql_mode = 'ANSI_QUOTES,NO_BACKSLASH_ESCAPES'; alter table "a" comment '\\', rename "b" => a.schema b.schema
      set sql_mode = default; rename table b to a => b.schema a.schema
      create user $db; grant select on $db.* to $db; revoke select on $db.* from $db =>
      set password for $db = 'x'; alter user $db account lock; drop user $db =>
      analyze table a; flush privileges; optimize table a =>
      create temporary table a2 (id int); insert into a2 values (1); drop temporary table a2 =>
      create trigger tr before insert on a for each row set new.m = 1; drop trigger tr =>
      create database $db_2; create table $db_2.a (id int primary key); insert $db_2.a values (1) =>
      create function $db_2.f() returns int deterministic return 1; truncate $db_2.a =>
      alter database $db_2 charset latin1 =>
      use $db_2; alter table a add n int; create view v as select 1 =>
      alter table $db.a add d int => a.schema
      rename table a to $db.moved => moved.schema
      alter table $db.moved rename to back => moved.schema
      create procedure $db.q() select 1 => *.schema
      alter database $db charset latin1 => *.schema
      use $db; drop database $db_2 =>
      set names latin1; create table `é` (id int); set names utf8mb4 => *.schema
      use mysql; drop database $db => *.schema\
      """;

  private static final String TRANSACTIONS =
      """
      begin; insert into t values (1, '{}'); rollback =>
      begin; insert t values (1, '{"a": "xxxxxxxxxxxxxxxxxxxx"}'); savepoint s; delete from t; rollback to s; commit => t.create
      begin; insert t values (2, '{}'); update t set id = 3 where id = 2; delete from t where id = 3; commit => t.create t.update t.delete
      insert into plain values (1) => plain.create
      begin; insert into plain values (2); insert t values (2, '{}'); rollback => plain.create
      begin; savepoint s; insert plain values (3); insert t values (2, '{}'); rollback to s; commit => plain.create
      begin; insert t values (2, '{}'); create temporary table x (id int); rollback; drop table x =>
      create table copy (primary key (id)) select id from t => copy.schema copy.create
      xa start 'a'; insert into t values (4, '{}'); xa end 'a'; xa commit 'a' one phase => t.create
      xa start 'b'; insert into t values (5, '{}'); xa end 'b'; xa prepare 'b' =>
      xa commit 'b' => *.reset
      xa start 'c'; insert into t values (6, '{}'); xa end 'c'; xa prepare 'c'; xa rollback 'c' =>
      set binlog_row_value_options = partial_json; update t set j = json_set(j, '$.a', 'y') where id = 1 => t.update
      set binlog_row_value_options = '', binlog_row_image = minimal; delete from t where id > 3 => t.reset
      set binlog_row_image = full, binlog_format = statement; update t set j = '1' => *.reset
      set @n = 7; insert into copy values (@n) => *.reset
      set binlog_format = row; delete from copy => copy.delete\
      """;

  @ParameterizedTest
  @ValueSource(strings = {"9.6", "8.4"})
  void definitionsNameWhatTheyChange(String version) {
    try (Capture capture = new Capture(version).start()) {
      play(capture, DEFINITIONS);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"9.6", "8.4"})
  void transactionsPublishWhatTheyCommit(String version) {
    try (Capture capture = new Capture(version)) {
      capture.sql(
          "create table t (id int primary key, j json)",
          "create table plain (id int primary key) engine = myisam");
      play(capture.start(), TRANSACTIONS);
    }
  }

  @Test
  void lineCommentsHideNoName() {
    try (Capture capture = new Capture().start()) {
      assertThat(capture.summary("-- it's x\ncreate # table y\ntable\ta -- z\n(id int)"))
          .containsExactly("a.schema");
    }
  }

  @Test
  void statementTooLongToReadMayHaveChangedAnything() {
    try (Capture capture = new Capture().sql("create table a (id int)").start()) {
      assertThat(capture.summary("alter table a /*" + "x".repeat(1 << 20) + "*/ rename to b"))
          .containsExactly("*.schema");
    }
  }

  @Test
  void tableCreatedFromAQueryHasItsRowsInTheSameTransaction() {
    try (Capture capture = new Capture().start()) {
      var events = capture.changes("create table t (primary key (id)) select 5 as id");
      assertThat(events.get(1).position()).isEqualTo(events.get(0).position());
      assertThat(events.get(1).rows().get(0).key()).containsEntry("id", "5");
    }
  }

  @Test
  void xaTransactionTooLargeToHoldResetsItsTable() {
    try (Capture capture = new Capture().sql("create table t (id int primary key)").start()) {
      var events =
          capture.changes(
              "xa start 'big'",
              "insert into t select id from " + StreamingTest.numbers(20_000),
              "xa end 'big'",
              "xa commit 'big' one phase");
      assertThat(events.get(events.size() - 1).kind()).isEqualTo(Kind.RESET);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"9.6", "8.4"})
  void onlyTheNewerServerLogsCascades(String version) {
    try (Capture capture = new Capture(version)) {
      capture.sql(
          "create table p (id int primary key)",
          "create table c (p int, foreign key (p) references p (id) on delete cascade)",
          "insert into p values (1)",
          "insert into c values (1)");
      assertThat(capture.start().summary("delete from p"))
          .containsExactlyInAnyOrderElementsOf(
              version.equals("9.6") ? List.of("p.delete", "c.delete") : List.of("p.delete"));
    }
  }

  /** Each line is statements, an arrow, and the events that they must give. */
  private static void play(Capture capture, String script) {
    SoftAssertions softly = new SoftAssertions();
    for (String line : script.lines().toList()) {
      String[] sides = line.split(" =>", -1);
      softly
          .assertThat(String.join(" ", capture.summary(sides[0].split("; ", -1))))
          .as("%s", sides[0])
          .isEqualTo(sides[1].strip());
    }
    softly.assertAll();
  }
}
