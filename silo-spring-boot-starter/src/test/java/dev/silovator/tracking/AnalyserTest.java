package dev.silovator.tracking;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.JdbcTemplate;

class AnalyserTest {
  private static TrackedDatabase db;

  @BeforeAll
  static void open() {
    db = Concerts.on("9.6");
  }

  @AfterAll
  static void close() {
    db.close();
  }

  @Test
  void literalsAndListsOfAnyLengthShareOneShape() {
    assertThat(read("select name from artist where id = 1").shapes())
        .isEqualTo(read("SELECT a.name FROM artist a WHERE a.id = -2").shapes())
        .isEqualTo(read("select name from artist where id = ?", 3).shapes());
    assertThat(tags(read("select id from artist where id in (?,?,?,?)", 1, 2, null, null)))
        .hasSize(3)
        .isEqualTo(tags(read("select id from artist where id in (2, 1)")));
  }

  @Test
  void idsAreEvenAndTagsOddAndBothBelongToOneSilo() {
    Dependencies mine = read("select name from artist where id = 1");
    Dependencies theirs = db.analyser.begin("other", List.of());
    theirs.record("select name from artist where id = 1", List.of());
    long id = mine.shapes().iterator().next().id();

    assertThat(tags(mine)).hasSize(2).isSorted().contains(id).doesNotContain(tags(theirs));
    assertThat(LongStream.of(tags(mine)).filter(tag -> tag % 2 == 0).toArray()).containsExactly(id);
  }

  @Test
  void aShapeIsDataWithNoValuesInIt() {
    Dependencies dependencies =
        read(
            "select u.name from user_account u join attendance a on a.user_id = u.id join line_up l on l.concert_id = a.concert_id join artist r on r.id = l.artist_id where r.name = 'Secret'");
    Shape shape = Shape.fromJson(dependencies.shapes().iterator().next().toJson());

    assertThat(dependencies.shapes()).containsExactly(shape);
    assertThat(shape.toJson()).doesNotContain("Secret", "silovator");
    assertThat(shape.depth()).isEqualTo(3);
    assertThat(shape.coarse()).isFalse();
    assertThat(shape.tables())
        .containsExactly(
            "artist", "attendance", "concert", "line_up", "performance", "user_account");
    assertThat(
            List.of(
                shape.reads("concert", List.of("cancelled")),
                shape.reads("concert", List.of("notes")),
                shape.reads("venue", List.of())))
        .containsExactly(true, false, false);
    assertThat(dependencies.describe())
        .contains("artist (id, mentor_id, name): rows whose name is Secret");
    assertThatThrownBy(() -> Shape.fromJson("{}")).isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void aStatementWithThousandsOfValuesDependsOnItsTable() {
    Object[] ids = IntStream.range(0, 100_000).boxed().toArray();
    Dependencies dependencies =
        read("select name from artist where id in (" + "?,".repeat(ids.length - 1) + "?)", ids);

    assertThat(tags(dependencies)).hasSize(1);
    assertThat(dependencies.coarse()).singleElement().asString().startsWith("all of artist");
  }

  @Test
  void aBuildWithThousandsOfLookUpsKeepsItsOtherAnchors() {
    Dependencies dependencies = read("select name from venue where id = 1");
    IntStream.range(0, 10_000)
        .forEach(id -> dependencies.record("select name from artist where id = ?", List.of(id)));

    assertThat(dependencies.describe())
        .containsExactly("venue (id, name): rows whose id is 1", "artist (id, name): any row");
    assertThat(tags(dependencies)).hasSize(3);
    assertThat(dependencies.coarse()).hasSize(1);
  }

  @Test
  void repeatedTextCostsNoQuery() {
    long[] first = tags(read("select id from artist where name = ?", "Echo"));

    assertThat(
            read("select id from artist where name = ?", "Echo")
                .tags(new JdbcTemplate(), TrackedDatabase.DIGESTS))
        .isEqualTo(first);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select 1",
        "select @@session.transaction_isolation",
        "SET autocommit=0",
        "commit",
        "/* ping */",
        "select now() from dual"
      })
  void statementsThatReadNoDataDependOnNothing(String sql) {
    assertThat(read(sql).shapes()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select crowd(1)",
        "{call report(?)}",
        "set @n = (select count(*) from attendance)",
        "table attendance",
        "select 1 /*!80000 from attendance */",
        "select 1; select 2"
      })
  void whatCannotBeSeenIntoDependsOnEveryTableOrOnTheDeclaredOnes(String sql) {
    Dependencies declared = db.analyser.begin("silo", List.of("attendance", "line_up"));
    declared.record(sql, List.of());

    assertThat(read(sql).shapes())
        .singleElement()
        .matches(shape -> shape.reads("venue", List.of("name")));
    assertThat(read(sql).coarse()).singleElement().asString().startsWith("every table, because");
    assertThat(declared.shapes())
        .singleElement()
        .matches(shape ->
            shape.reads("attendance", List.of("user_id"))
                && shape.reads("performance", List.of())
                && !shape.reads("venue", List.of()));
  }

  @Test
  void tablesThatSendNoEventsAreReported() {
    Dependencies dependencies =
        read("select host, a.name from mysql.user, artist a, missing m where a.id = 1 and m.x = 2");

    assertThat(dependencies.untracked())
        .hasSize(2)
        .anyMatch(line -> line.startsWith("mysql.user"))
        .anyMatch(line -> line.startsWith("missing"));
    assertThat(dependencies.coarse()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          select 'now()', `current_date`, unix_timestamp(day) from concert | NONE
          select id from concert where day < current_date                  | SESSION_DATE
          select is_past(day) from concert                                 | SESSION_DATE
          select id from upcoming                                          | UTC_DATE
          select curdate() from upcoming                                   | INSTANT
          select unix_timestamp()                                          | INSTANT
          select current_timestamp(6)                                      | INSTANT
          no statement, and yet NOW()                                      | INSTANT
          """)
  void theClockIsNoticed(String sql, TimeUse use) {
    assertThat(db.analyser.begin("silo", List.of()).record(sql, List.of())).isEqualTo(use);
  }

  private static Dependencies read(String sql, Object... parameters) {
    Dependencies dependencies = db.analyser.begin("silo", List.of());
    dependencies.record(sql, Arrays.asList(parameters));
    return dependencies;
  }

  private static long[] tags(Dependencies dependencies) {
    return dependencies.tags(db.jdbc, TrackedDatabase.DIGESTS);
  }
}
