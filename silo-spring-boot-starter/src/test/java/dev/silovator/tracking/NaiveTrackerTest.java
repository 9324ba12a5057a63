package dev.silovator.tracking;

import static org.assertj.core.api.Assertions.assertThat;

import dev.silovator.events.Event;
import dev.silovator.tracking.TrackedDatabase.Document;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Queries that stay stale under a tracker which walks every equality both ways. */
@ParameterizedClass
@ValueSource(strings = {"9.6", "8.4"})
class NaiveTrackerTest {
  private static TrackedDatabase db;

  @Parameter String version;

  @BeforeParameterizedClassInvocation
  static void open(String version) {
    db = Concerts.on(version);
  }

  @AfterParameterizedClassInvocation
  static void close() {
    db.close();
  }

  @Test
  void leftJoinWithTheAnchorInOn() {
    follows(
        "select c.id, a.id from concert c left join attendance a on a.concert_id = c.id and a.user_id = ?",
        "delete from concert where id = 4");
  }

  @Test
  void leftJoinWithAnchorOrNoJoinedRow() {
    follows(
        "select c.id from concert c left join attendance a on a.concert_id = c.id where a.user_id = ? or a.id is null",
        "delete from concert where id = 4");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "not exists (select 1 from attendance a where a.concert_id = c.id and a.user_id = ?)",
        "c.id not in (select a.concert_id from attendance a where a.user_id = ?)",
        "0 = (select count(*) from attendance a where a.concert_id = c.id and a.user_id = ?)",
        "c.day > '2020-01-03' or exists (select 1 from attendance a where a.concert_id = c.id and a.user_id = ?)",
        "exists (select count(*) from attendance a where a.concert_id = c.id and a.user_id = ?)"
      })
  void anchorInsideASubqueryThatNeedsNoRow(String condition) {
    follows(
        "select c.id, c.notes from concert c where " + condition,
        "update concert set notes = 'new' where id = 4");
  }

  @Test
  void existsInsideNotExistsCorrelatedTwoLevelsUp() {
    follows(
        """
        select c.id from concert c where not exists (select 1 from venue v where v.id = c.venue_id
          and exists (select 1 from attendance a where a.concert_id = c.id and a.user_id = ?))\
        """,
        "insert into concert (id) values (5)");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select u.id from user_account u where u.id not in (select a.user_id from attendance a) and u.id = ? + 2",
        "select u.id from user_account u where u.id = ? and u.id not in (select a.user_id from attendance a where a.id > 2)",
        "select u.id in (select a.user_id from attendance a where a.id > 2) from user_account u where u.id = ?"
      })
  void notInOrInAsAValueMeetsNull(String sql) {
    follows(sql, "insert into attendance values (4, null, 4)");
  }

  @Test
  void comparisonWithAMaximum() {
    follows(
        "select c.id from concert c where c.venue_id = ? and c.id = (select max(a.concert_id) from attendance a where a.id <> 3)",
        "insert into attendance values (4, 3, 4)");
  }

  @Test
  void anchorOnAnAggregatesOutput() {
    follows(
        "select m from (select max(user_id) m from attendance where id <> 3) t where t.m = ?",
        "insert into attendance values (4, 3, 4)");
  }

  @Test
  void limitInADerivedTableWithTheAnchorOutside() {
    follows(
        "select t.id from (select id, venue_id from concert where id > 1 order by id desc limit 2) t where t.venue_id = ?",
        "delete from concert where id = 4");
  }

  @Test
  void windowPartitionedByAnotherColumn() {
    follows(
        "select r from (select artist_id, rank() over (partition by concert_id order by artist_id desc) r from performance) t where t.artist_id = ?",
        "insert into performance values (1, 3)");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select id from concert where venue_id = ? or notes = 'new'",
        "select id from concert where venue_id = ? || notes = 'new'",
        "select id from concert where id > 0 and venue_id = ? xor notes <=> 'new'",
        "select id from concert where case when venue_id = ? then 1 else notes = 'new' end",
        "select c.id from venue v join concert c on c.venue_id = v.id or c.notes = 'new' where v.id = ?"
      })
  void rowThatMatchesOnlyTheOtherBranch(String sql) {
    follows(sql, "update concert set notes = 'new' where id = 4");
  }

  @Test
  void nullSafeJoin() {
    follows(
        "select b.name from artist a join artist b on b.mentor_id <=> a.mentor_id where a.id = ?",
        "update artist set name = 'Hale' where id = 3");
  }

  @Test
  void recursiveCte() {
    follows(
        """
        with recursive school (id) as (select id from artist where id = ?
          union select a.id from artist a join school s on a.mentor_id = s.id)
        select id from school\
        """,
        "insert into artist (id, mentor_id) values (4, 2)");
  }

  @Test
  void eachReferenceToACteIsBoundOnItsOwn() {
    follows(
        "with p as (select * from performance) select b.artist_id from p a join p b using (concert_id) where a.artist_id = ?",
        "insert into performance values (1, 3)");
  }

  @Test
  void fansAlsoSaw() {
    follows(
        """
        select far.artist_id from performance near join attendance a on a.concert_id = near.concert_id
        join attendance b on b.user_id = a.user_id join performance far on far.concert_id = b.concert_id
        where near.artist_id = ?\
        """,
        "update performance set artist_id = 3 where concert_id = 2");
  }

  @Test
  void twoAnchorsWhoseRowsBothChangeBeforeEitherIsMatched() {
    follows(
        "select count(*) from performance p join attendance a on a.concert_id = p.concert_id where p.artist_id = ? and a.user_id = 1",
        "delete from performance where concert_id = 1",
        "delete from attendance where id = 1");
  }

  @Test
  void limitWithNoOrderMeetsAnUnreadIndexedColumn() {
    follows(
        "select id from artist force index (name) where id >= ? limit 1",
        "update artist set name = 'Zed' where id = 1");
  }

  @Test
  void joinThroughARowRemovedByCascade() {
    follows(
        "select count(*) from performance p join concert c on c.id = p.concert_id where p.artist_id = ?",
        "delete from concert where id = 1");
  }

  /** Asserts that the writes change the result for key 1, and that walking them late reaches it. */
  private static void follows(String sql, String... writes) {
    db.write(Concerts.ROWS);
    Document document = db.build(sql, 1);
    assertThat(document.dependencies().coarse())
        .noneMatch(reason -> reason.startsWith("every table"));

    List<List<Event>> rounds = Stream.of(writes).map(db::write).toList();

    assertThat(db.rows(document.query())).isNotEqualTo(document.rows());
    assertThat(rounds)
        .as("%s", document)
        .anyMatch(round -> document.reachedBy(db.reach(List.of(document), round)));
  }
}
