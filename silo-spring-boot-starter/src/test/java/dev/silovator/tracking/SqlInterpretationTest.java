package dev.silovator.tracking;

import static org.assertj.core.api.Assertions.assertThat;

import dev.silovator.events.Event;
import dev.silovator.events.Kind;
import dev.silovator.events.Row;
import dev.silovator.schema.Hashes;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.json.JsonMapper;

/** Identifiers, clauses and catalog text must mean to the analyser what they mean to MySQL. */
class SqlInterpretationTest {
  private static final String SCHEMA =
      """
      create table folded (id int primary key, İl int, ΟΔΟΣ int, ß int, ẞ int, ı int, i int, ın int, il2 int, key (İl));
      insert into folded values (1, 0, 0, 0, 0, 0, 0, 0, 0);
      create table computed (id int primary key, é int, `it's` int, total int as (é + `it's`), key ((é + 1)));
      insert into computed (id, é, `it's`) values (1, 0, 0);
      create table reaction (k varchar(9) collate utf8mb4_bin, _latin_name int, key (k));
      create view thumbs as select count(*) n from reaction where k = '👍';
      create view mixed as select count(*) n from reaction where k in ('a', _utf8mb4 0xF09F918E);
      create view bytes as select count(*) n from reaction where k = _binary'é';
      create view apostrophe as select count(*) n from reaction where k = 'it''s';
      create view accented as select count(*) n from reaction where k = 'Köln';
      create table part (id int, zone int, n int, key by_id (id)) partition by list (zone) (partition p0 values in (0), partition p1 values in (1));
      create table spare (id int, zone int, n int, key by_id (id));
      create table numbered (id int primary key, n int);
      create function zählen() returns int reads sql data return (select count(*) from reaction);
      create function quoted() returns text no sql return concat('it''s', curdate(), 'o''clock');
      create function accounts() returns int reads sql data return (select count(*) from mysql.user);
      create function address() returns text reads sql data return (select concat('it''s, example.com', r.k) from reaction r limit 1)\
      """;

  private static TrackedDatabase db;

  @BeforeAll
  static void createDatabase() {
    db = new TrackedDatabase("9.6", TrackedDatabase.script(SCHEMA));
  }

  @AfterAll
  static void closeDatabase() {
    db.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          select * from folded where id = 1                      | İl
          select İl from folded where id = 1                     | İl
          select İL2 from folded where id = 1                    | il2
          select ΟΔΟΣ from folded where id = 1                   | ΟΔΟΣ
          select οδοσ from folded where id = 1                   | ΟΔΟΣ
          select ẞ from folded where id = 1                      | ẞ
          select ß from folded where id = 1                      | ß
          select ı from folded where id = 1                      | ı
          select ın from folded where id = 1                     | ın
          select ΑΣ from (select id, i ασ from folded) d where id = 1 | i
          """)
  void foldsColumnNamesAsMySqlDoes(String query, String column) {
    db.assertInvalidates(query, "update folded set %s = %s + 1".formatted(column, column));
    assertThat(db.build(query).dependencies().coarse()).isEmpty();
  }

  @Test
  void distinguishesColumnsThatOnlyJavaFindsEqual() {
    db.assertDoesNotInvalidate(
        "select ß, i from folded where id = 1", "update folded set ẞ = ẞ + 1, ı = ı + 1");
  }

  @Test
  void treatsUnknownChangedColumnAsAnyColumn() {
    var document = db.build("select İl from folded where id = 1");
    Event current = db.write("update folded set İl = İl + 1").getFirst();
    Map<String, String> key = Map.of("id", "1");
    Event withJavaLowerCase =
        new Event(
            current.format(),
            current.epoch(),
            current.position(),
            current.gtids(),
            current.time(),
            current.chain(),
            "folded",
            Kind.UPDATE,
            List.of(new Row(key, List.of("i\u0307l"), key, key)));

    assertThat(document.reachedBy(db.reach(List.of(document), List.of(withJavaLowerCase))))
        .isTrue();
  }

  @Test
  void resolvesRoutineNamesWithoutAccents() {
    db.assertInvalidates("select zahlen()", "insert into reaction (k) values ('x')");
  }

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '"',
      value = {"thumbs, 👍", "mixed, 👎", "bytes, é", "apostrophe, it''s", "accented, Köln"})
  void tracksViewWithLiteral(String view, String value) {
    db.assertInvalidates(
        "select n from " + view, "insert into reaction (k) values ('" + value + "')");
  }

  @Test
  void anchorsOnIntactViewLiteral() {
    db.assertDoesNotInvalidate(
        "select n from accented", "insert into reaction (k) values ('Bonn')");
  }

  @Test
  void findsInputsOfGeneratedColumnsAndFunctionalIndexes() {
    Shape shape =
        db.build("select total from computed where id = 1")
            .dependencies()
            .shapes()
            .iterator()
            .next();

    assertThat(shape.reads("computed", List.of("é"))).isTrue();
    assertThat(shape.reads("computed", List.of("it's"))).isTrue();
    assertThat(db.schema.tables().get("computed").column("é").indexed()).isTrue();
    db.assertDoesNotInvalidate(
        "select `it's` from computed where id = 1", "update computed set é = é + 1");
  }

  @Test
  void outdatesStoredShapesOnlyForAffectedRelations() {
    for (String relation :
        List.of("folded", "computed", "thumbs", "accented", "reaction", "part")) {
      Object definition =
          db.schema.tables().containsKey(relation)
              ? db.schema.tables().get(relation)
              : List.of(db.schema.views().get(relation), db.schema.viewColumns().get(relation));
      String unrevisedFingerprint =
          HexFormat.of().toHexDigits(Hashes.of(JsonMapper.shared().writeValueAsString(definition)));
      Shape stored =
          Shape.fromJson(
              """
              {"silo": "silo", "everything": false, "routes": [], "relations": {"%s": "%s"}, "builtIns": []}
              """
                  .formatted(relation, unrevisedFingerprint));

      assertThat(stored.outdated(db.schema))
          .as(relation)
          .isEqualTo(List.of("folded", "computed", "thumbs").contains(relation));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select quoted()",
        "select 1 from reaction where k like 'a' escape '\\' and curdate() > k"
      })
  void findsClockAfterAmbiguousQuote(String sql) {
    assertThat(db.analyser.begin("silo", List.of()).record(sql, List.of()))
        .isEqualTo(TimeUse.SESSION_DATE);
  }

  @Test
  void doesNotTakeColumnForCharsetIntroducer() {
    db.write("insert into reaction values ('latin', 1)");
    db.assertInvalidates(
        "select _latin_name 'name' from reaction where k = 'latin'",
        "update reaction set _latin_name = 2 where k = 'latin'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          select count(1) from part partition (p0)                                | update part set zone = 1
          select count(1) from part partition (p0) p use index (by_id) where p.id = 1 | update part set zone = 1
          select n from part where n > 0 limit 1                                  | update part set zone = 1 where n = 1
          select sum(n) from part ignore index (by_id) where id = 1               | update part set n = 7
          select sum(n) from part force key for join (by_id) where id = 1         | update part set n = 7
          select sum(n) from part use index () ignore index for order by (by_id)  | update part set n = 7
          select count(1) from part partition (p0)                                | alter table part truncate partition p0
          select count(1) from part                                               | alter table part exchange partition p0 with table spare
          select count(1) from spare                                              | alter table part exchange partition p0 with table spare
          """)
  void tracksPartitionsAndIndexHints(String query, String statement) {
    db.write(
        "delete from spare", "delete from part", "insert into part values (1, 0, 1), (2, 0, 2)");
    db.assertInvalidates(query, statement);
    assertThat(db.build(query).dependencies().coarse())
        .noneMatch(reason -> reason.startsWith("every table"));
  }

  @Test
  void readsEveryColumnForUnresolvedName() {
    db.write("insert into numbered values (1, 0)");
    db.assertInvalidates("select sum(_rowid) from numbered", "update numbered set id = 2");
    db.assertDoesNotInvalidate(
        "select timestampdiff(day, utc_date, current_date), \"text\" from numbered where id = 2",
        "update numbered set n = 1");
  }

  @Test
  void tracksShowStatementsThatDescribeSchema() {
    db.assertInvalidates("show tables", "create table added (id int)");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select count(*) from information_schema.tables",
        "select count(*) /*!80000 + 1 */ from mysql.user",
        "select count(*) /*!80000 + 1 */ from reaction, mysql.user u",
        "table mysql.db",
        "call sys.ps_setup_show_enabled(0, 0)",
        "select accounts()"
      })
  void reportsOtherDatabaseAsUntracked(String sql) {
    Dependencies dependencies = db.analyser.begin("silo", List.of());
    dependencies.record(sql, List.of());

    assertThat(dependencies.untracked()).singleElement().asString().contains("in another database");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select address()",
        "select extract(year from sys.k) /*!80000 + 1 */ from reaction sys"
      })
  void doesNotTakeAliasOrLiteralForDatabase(String sql) {
    assertThat(db.build(sql).dependencies().untracked()).isEmpty();
  }

  @Test
  void reportsTemporaryTableAsUntracked() {
    db.jdbc.execute("create temporary table scratch (id int)");

    assertThat(db.build("select * from scratch").dependencies().untracked())
        .singleElement()
        .asString()
        .startsWith("scratch");
  }
}
