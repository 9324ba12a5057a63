package dev.silovator.capture;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.silovator.events.Event;
import dev.silovator.events.EventCodec;
import dev.silovator.events.Row;
import dev.silovator.mysql.Gtids;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RowValuesTest {
  /** Type, literal and spelling. */
  private static final String SPELLINGS =
      """
      tinyint | -128 | -128
      tinyint unsigned | 255 | 255
      smallint | -32768 | -32768
      mediumint | -8388608 | -8388608
      mediumint unsigned | 16777215 | 16777215
      int | -2147483648 | -2147483648
      int unsigned | 4000000000 | 4000000000
      bigint | -9223372036854775808 | -9223372036854775808
      bigint unsigned | 18446744073709551615 | 18446744073709551615
      decimal(10,2) | 19.90 | 19.9
      decimal(10,2) | 100 | 100
      decimal(10,2) | 0 | 0
      decimal(40,20) | -12345678901234567890.00000000000000000001 | -12345678901234567890.00000000000000000001
      binary(16) | x'00ff80' | 00ff8000000000000000000000000000
      varbinary(300) | x'ff0000' | ff0000
      char(5) | 'é  ' | é
      char(255) charset utf8mb4 | '🎸' | 🎸
      varchar(10) | 'Motörhead' | Motörhead
      varchar(10) charset latin1 | '€é' | €é
      varchar(10) charset utf16 | '🎸x' | 🎸x
      char(10) charset ucs2 | 'Ωx' | Ωx
      varchar(10) charset koi8r | 'Кино' | Кино
      varchar(10) charset sjis | '東京〜' | 東京〜
      date | '1000-03-01' | 1000-03-01
      date | '1582-10-10' | 1582-10-10
      datetime | '1500-01-02 03:04:00' | 1500-01-02T03:04
      datetime(1) | '2027-12-31 23:59:59.5' | 2027-12-31T23:59:59.500
      datetime(3) | '2027-01-31 00:00:00.007' | 2027-01-31T00:00:00.007
      datetime(6) | '9999-12-31 23:59:59.999999' | 9999-12-31T23:59:59.999999\
      """;

  /** Type, and two values that a conversion could take for one. */
  private static final String LOOKALIKES =
      """
      json | '{"a": "x"}' | '{"a": "X"}'
      longblob | repeat('a', 5000) | concat(repeat('a', 4999), 'b')
      text | 'echo' | 'ECHO'
      tinytext | '' | null
      float | 1.0000001 | 1.0000002
      double | 1e-320 | 2e-320
      time(6) | '-00:00:00.000001' | '-00:00:00.000002'
      time | '838:00:00' | '-838:00:00'
      timestamp(6) null | '2027-01-01 00:00:00.000001' | '2027-01-01 00:00:00.000002'
      date | '0000-00-00' | null
      datetime | '2027-00-01' | '2027-00-02'
      year | 0 | 2000
      bit(9) | 256 | 0
      bit(64) | 1 | 2
      enum('a', 'b') | 'a' | 'b'
      set('a', 'b') | 'a' | 'a,b'
      point | point(1, 2) | point(1, 3)\
      """;

  @ParameterizedTest
  @ValueSource(strings = {"9.6", "8.4"})
  void keysAreSpeltExactly(String version) {
    try (Capture capture = new Capture(version)) {
      List<String[]> cases = cases(SPELLINGS);
      for (int i = 0; i < cases.size(); i++) {
        // The columns in front shift the log's lists of signs and charsets.
        capture.sql(
            """
            create table t%d (y year, f float, e enum('a'), j json, g point, b blob,
              a char(1) charset ascii, %s v %s primary key)\
            """
                .formatted(i, version.equals("9.6") ? "w vector(2)," : "", cases.get(i)[0]));
      }
      capture.start();
      for (int i = 0; i < cases.size(); i++) {
        Row row = capture.row("insert into t%d (v) values (%s)".formatted(i, cases.get(i)[1]));
        assertThat(row.key()).as(cases.get(i)[0]).containsExactly(entry("v", cases.get(i)[2]));
        assertThat(row.after()).isEqualTo(row.key());
      }
    }
  }

  @Test
  void decimalsOfEveryShapeKeepTheirDigits() {
    Random random = new Random(1);
    List<String> columns = new ArrayList<>();
    List<String> values = new ArrayList<>();
    for (int i = 0; i < 60; i++) {
      int precision = 1 + random.nextInt(65);
      int scale = random.nextInt(Math.min(precision, 30) + 1);
      BigInteger digits = new BigInteger(220, random).mod(BigInteger.TEN.pow(precision));
      columns.add("c%d decimal(%d,%d) unique".formatted(i, precision, scale));
      values.add(
          new BigDecimal(random.nextBoolean() ? digits : digits.negate(), scale)
              .stripTrailingZeros()
              .toPlainString());
    }
    try (Capture capture = new Capture()) {
      capture.sql("create table t (" + String.join(",", columns) + ")").start();
      Row row = capture.row("insert into t values (" + String.join(",", values) + ")");
      assertThat(row.after().values()).containsExactlyElementsOf(values);
      assertThat(row.key()).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"9.6", "8.4"})
  void noTypeHidesAChange(String version) {
    List<String[]> cases = cases(LOOKALIKES);
    try (Capture capture = new Capture(version)) {
      StringBuilder columns = new StringBuilder();
      StringBuilder values = new StringBuilder();
      for (int i = 0; i < cases.size(); i++) {
        columns.append("c%d %s, ".formatted(i, cases.get(i)[0]));
        values.append(cases.get(i)[1]).append(", ");
      }
      capture
          .sql(
              "set sql_mode = ''",
              "create table t (" + columns + "id int primary key)",
              "insert into t values (" + values + "42)")
          .start();
      for (int i = 0; i < cases.size(); i++) {
        Row row = capture.row("update t set c%d = %s".formatted(i, cases.get(i)[2]));
        assertThat(row.changed()).as(cases.get(i)[0]).containsExactly("c" + i);
        assertThat(row.after()).containsExactly(entry("id", "42"));
      }
    }
  }

  @Test
  void valuesWithNoSpellingAreLeftOutAndNullIsKept() {
    try (Capture capture = new Capture()) {
      capture
          .sql(
              "set sql_mode = ''",
              "create table t (id int, day date, bio text, n int, primary key (id, day), key (bio(9)), key (n))")
          .start();
      Row row = capture.row("insert into t values (1, '0000-00-00', repeat('x', 4000), null)");
      assertThat(row.after()).containsOnlyKeys("id", "n").containsEntry("n", null);
      assertThat(row.key()).isEmpty();
    }
  }

  @Test
  void indexedTextTravelsAsADigestThatFollowsItsCollation() {
    try (Capture capture = new Capture()) {
      capture
          .sql(
              """
              create table t (name varchar(9), exact varchar(9) collate utf8mb4_bin,
                old varchar(9) charset latin1, token binary(4),
                key (name), key (exact), key (old), key (token))\
              """)
          .start();
      Map<String, String> upper =
          capture.row("insert t values ('ECHO', 'ECHO', 'ECHO', 'a')").after();
      Map<String, String> lower =
          capture.row("insert t values ('écho', 'écho', 'écho', 'b')").after();
      assertThat(upper.get("name"))
          .isEqualTo(lower.get("name"))
          .isEqualTo(capture.digest("t", "name", "Echo"))
          .isNotEqualTo(capture.digest("t", "name", "Ecco"));
      assertThat(lower.get("old")).isEqualTo(capture.digest("t", "old", "ÉCHO"));
      assertThat(upper.get("exact")).isNotEqualTo(lower.get("exact"));
      assertThat(upper.get("token")).isEqualTo(capture.digest("t", "token", "61000000"));
    }
  }

  @Test
  void noOtherValueLeavesMySql() {
    try (Capture capture = new Capture().start()) {
      List<Event> events =
          capture.changes(
              "set binlog_rows_query_log_events = on",
              """
              create table t (id int primary key, email varchar(40) unique, hash varchar(40),
                salary bigint, token varbinary(9) unique, note text default ('hush'))\
              """,
              "insert into t values (1, 'hush@example.org', 'hush', 987654321987, 'hush', 'hush')",
              "update t set hash = 'hush2', salary = 987654321988, email = 'hush2@example.org'",
              "delete from t",
              "set binlog_format = statement",
              "insert into t (id, hash) values (2, 'hush')");
      assertThat(events).hasSize(5);
      for (Event event : events) {
        assertThat(new String(EventCodec.encode(event), UTF_8))
            .doesNotContain(
                "hush", "98765432198", HexFormat.of().formatHex("hush".getBytes(UTF_8)));
      }
      assertThat(events.get(2).rows().get(0).changed()).containsExactly("email", "hash", "salary");
    }
  }

  @Test
  void changedKeyStaysAnUpdate() {
    try (Capture capture = new Capture()) {
      capture
          .sql(
              "create table `Größe` (`Ïd` int, B int, primary key (B, `Ïd`))",
              "insert into `Größe` values (1, 2)")
          .start();
      Event event = capture.changes("update `Größe` set b = 3").get(0);
      assertThat(event.table()).isEqualTo("Größe");
      Map<String, String> after = Map.of("ïd", "1", "b", "3");
      assertThat(event.rows())
          .containsExactly(new Row(after, List.of("b"), Map.of("ïd", "1", "b", "2"), after));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"9.6", "8.4"})
  void generatedInvisibleAndPartitionedColumnsKeepTheirPlaces(String version) {
    try (Capture capture = new Capture(version)) {
      capture
          .sql(
              """
              create table t (n int, tags json, twice int as (n * 2), hidden int invisible default 5,
                id int primary key, key ((n + 1)), key (twice), key (hidden),
                key ((cast(tags as unsigned array)))) partition by hash (id) partitions 2\
              """,
              "insert into t (n, tags, id) values (1, '[1]', 9)")
          .start();
      Row row = capture.row("update t set n = 2");
      assertThat(row.changed()).containsExactly("n", "twice");
      assertThat(row.after()).isEqualTo(Map.of("n", "2", "hidden", "5", "id", "9"));
    }
  }

  @Test
  void rowsOlderThanTheCatalogueAreReadByTheirOwnNames() {
    try (Capture capture = new Capture()) {
      capture.sql(
          "create table t (gone int, id int primary key, a int, b int, key (a), key (b))",
          "create table dropped (id int primary key)");
      Gtids before = capture.executed();
      capture.sql(
          "insert into t values (0, 1, 2, 3)",
          "insert into dropped values (1)",
          "alter table t drop gone, modify a int first, modify b varchar(9)",
          "drop table dropped");
      List<Event> events = capture.start(capture.account(), before).changes();
      assertThat(events.get(0).rows().get(0).after()).isEqualTo(Map.of("id", "1", "a", "2"));
      assertThat(events)
          .extracting(event -> event.table() + "." + event.kind().label())
          .containsExactly("t.create", "dropped.reset", "t.schema", "dropped.schema");
    }
  }

  @Test
  void newIndexMakesItsColumnTravel() {
    try (Capture capture = new Capture()) {
      capture.sql("create table t (id int primary key, a int)").start();
      assertThat(capture.row("insert into t values (1, 1)").after()).containsOnlyKeys("id");
      assertThat(capture.row("create index a on t (a)", "insert into t values (2, 2)").after())
          .containsOnlyKeys("id", "a");
    }
  }

  private static List<String[]> cases(String table) {
    return table.lines().map(line -> line.split(" \\| ", -1)).toList();
  }
}
