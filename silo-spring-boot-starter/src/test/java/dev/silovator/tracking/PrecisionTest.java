package dev.silovator.tracking;

import static org.assertj.core.api.Assertions.assertThat;

import dev.silovator.tracking.TrackedDatabase.Document;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which documents a write reaches, and which it leaves alone. */
class PrecisionTest {
  private static final List<Integer> KEYS = List.of(1, 2, 3);
  private static final String FANS =
      """
      select a1_0.user_id,u1_0.name,count(a1_0.id) from attendance a1_0 join user_account u1_0 on u1_0.id=a1_0.user_id
      join concert c1_0 on c1_0.id=a1_0.concert_id join performance p1_0 on c1_0.id=p1_0.concert_id
      where p1_0.artist_id=? and c1_0.cancelled=0 group by a1_0.user_id,u1_0.name order by 3 desc,1 limit 10\
      """;

  private static TrackedDatabase db;

  @BeforeAll
  static void open() {
    db = Concerts.on("9.6");
  }

  @AfterAll
  static void close() {
    db.close();
  }

  @BeforeEach
  void restoreRows() {
    db.write(Concerts.ROWS);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          insert into attendance values (4, 3, 3)                  | [2, 3]
          update attendance set concert_id = 2 where id = 1        | [1, 2]
          update user_account set name = 'Anne' where id = 1       | [1, 2]
          update user_account set name = 'Cyd' where id = 3        | []
          update concert set cancelled = true where id = 1         | [1]
          update concert set notes = 'unread'                      | []
          update concert set day = '2021-01-01'                    | []
          update artist set name = 'Unread'                        | []
          delete from performance where artist_id = 3              | [3]
          delete from user_account where id = 2                    | [2, 3]
          """)
  void aWriteReachesOnlyTheArtistsThatItConcerns(String write, String artists) {
    assertThat(db.keysReached(FANS, KEYS, write)).hasToString(artists);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select notes from concert, performance where id = concert_id and artist_id = ?",
        "select `C`.`NOTES` from concert `C` join performance on `C`.ID = performance.Concert_Id where Artist_ID = ?",
        "select sql_buffer_result notes from concert, performance where id = concert_id and artist_id = ? and day > {d '2020-01-01'}",
        "select c.* from concert c left join performance p on p.concert_id = c.id where p.artist_id = ?",
        "select c.notes from concert c right join performance p on p.concert_id = c.id where p.artist_id = ?",
        "select c.notes from artist a left join (performance p join concert c on c.id = p.concert_id) on p.artist_id = a.id where a.id = ?",
        "select notes from performance join (select id concert_id, notes from concert) c using (concert_id) where artist_id = ?",
        "select notes from performance natural left join (select id concert_id, notes from concert) c where artist_id = ?",
        "select notes from concert c where exists (select * from performance where concert_id = c.id and artist_id = ?)",
        "select notes from concert where id in (select concert_id from performance where artist_id = ?)",
        "select (select notes from concert where id = concert_id) from performance where artist_id = ?",
        "select concert_id from performance where artist_id = ? order by (select notes from concert where id = concert_id)",
        "select n from performance p, lateral (select notes n from concert where id = p.concert_id limit 1) l where artist_id = ?",
        "select c.notes from line_up l join concert c on c.id = l.concert_id where l.artist_id = ?",
        "with played as (select concert_id from performance where artist_id = ?) select notes from played join concert on id = concert_id",
        "select n from (select artist_id, max(notes) n from performance join concert on id = concert_id group by artist_id) t where artist_id = ?",
        "select r from (select artist_id, rank() over (partition by artist_id order by notes) r from performance join concert on id = concert_id) t where artist_id = ?",
        "select notes from concert join performance on id = concert_id where artist_id = ? union select name from venue where id = 1",
        "select notes from concert join performance on id = concert_id where artist_id = ? or artist_id = 9",
        "select group_concat(1 order by json_extract(json_object('n', trim(both 'x' from c.notes)), '$.n')) from concert c join performance p on p.concert_id = c.id where p.artist_id in (?, null)",
        "select cast(\"notes\" as char charset utf8mb4) -- ?\n from concert join performance on id = concert_id /* ? */ where binary artist_id <> '?' && artist_id = ? lock in share mode"
      })
  void everyWayToAskForAnArtistsConcertsIsAsPrecise(String sql) {
    assertThat(db.keysReached(sql, KEYS, "update concert set notes = 'new' where id = 3"))
        .containsExactly(2, 3);
  }

  @Test
  void textFollowsItsCollation() {
    assertThat(
            db.keysReached(
                "select id from artist where name = ?",
                List.of("ECHO", "écho", "echoes", "Fen"),
                "insert into artist (id, name) values (4, 'Écho')"))
        .containsExactly("ECHO", "écho");
  }

  @Test
  void aWalkCanEndAtText() {
    assertThat(
            db.keysReached(
                "select c.notes from concert c join venue v on v.id = c.venue_id where v.slug = ?",
                List.of("ASTORIA", "roundhouse"),
                "update concert set notes = 'new' where id = 1"))
        .containsExactly("ASTORIA");
  }

  @Test
  void aCompositeKeyIsOneAnchor() {
    String sql = "select 1 from performance where (concert_id, artist_id) in ((?, ?), (?, ?))";
    Document crossed = db.build(sql, 1, 3, 2, 1);
    Document exact = db.build(sql, 1, 1, 2, 2);

    Reach reach =
        db.reach(List.of(crossed, exact), db.write("delete from performance where concert_id = 1"));

    assertThat(crossed.reachedBy(reach)).isFalse();
    assertThat(exact.reachedBy(reach)).isTrue();
  }

  @Test
  void aNumberComparedWithTextDependsOnTheWholeTable() {
    assertThat(
            db.keysReached(
                "select id from artist where name = ?",
                List.of(7, "8"),
                "insert into artist (id, name) values (4, '07 Seas')"))
        .containsExactly(7);
  }

  @Test
  void anUnspellableValueFallsBackToTheNextAnchor() {
    Document document = db.build("select notes from concert where id = ? and venue_id = ?", 1.0, 1);

    assertThat(document.dependencies().describe())
        .singleElement()
        .asString()
        .endsWith("rows whose venue_id is 1");
  }

  @Test
  void indexedColumnsCountAsReadUnlessTheOrderIsTotal() {
    String sql = "select notes from concert where venue_id = ? order by notes";

    assertThat(db.keysReached(sql, KEYS, "update concert set day = '2021-01-01' where id = 1"))
        .containsExactly(1);
    assertThat(
            db.keysReached(
                sql + ", id", KEYS, "update concert set day = '2022-01-01' where id = 1"))
        .isEmpty();
  }

  @Test
  void withoutLoggedCascadesOnlyWalksThatNeedMoreThanTheForeignKeyAreWhole() {
    try (TrackedDatabase older = Concerts.on("8.4")) {
      older.write(Concerts.ROWS);
      String history =
          "select c.day from attendance a join concert c on c.id = a.concert_id where a.user_id = ?";
      assertThat(older.keysReached(history, KEYS, "delete from user_account where id = 2"))
          .containsExactly(2);
      assertThat(older.keysReached(FANS, KEYS, "delete from artist where id = 3"))
          .containsExactly(3);
      assertThat(older.keysReached(FANS, KEYS, "delete from user_account where id = 1"))
          .isEqualTo(KEYS);

      Document first = older.build("select id from concert where venue_id = ?", 1);
      Document second = older.build("select id from concert where venue_id = ?", 2);
      Reach reach = older.reach(List.of(first), older.write("delete from venue where id = 1"));
      assertThat(List.of(first.reachedBy(reach), second.reachedBy(reach)))
          .containsExactly(true, false);
      assertThat(reach.rewrittenTables()).containsExactly("concert");
    }
  }
}
