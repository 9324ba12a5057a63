package dev.silovator.tracking;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Date;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Values of each type reach the same tag from a parameter, from an event and from a walk. */
class KeyTypesTest {
  private static final UUID ID = UUID.fromString("00ff10a0-0000-4000-8000-0000000000fe");
  private static TrackedDatabase db;
  private static int tables;

  @BeforeAll
  static void open() {
    db = new TrackedDatabase("9.6", List.of());
  }

  @AfterAll
  static void close() {
    db.close();
  }

  static Stream<Arguments> keys() {
    return Stream.of(
        Arguments.of("int unsigned", "4000000000", 4_000_000_000L, 1L),
        Arguments.of("int(6) unsigned zerofill", "42", "042", "43"),
        Arguments.of(
            "bigint unsigned",
            "18446744073709551615",
            new BigInteger("18446744073709551615"),
            new BigInteger("18446744073709551614")),
        Arguments.of("decimal(8,2)", "-19.90", new BigDecimal("-19.9"), new BigDecimal("19.9")),
        Arguments.of("boolean", "1", true, false),
        Arguments.of(
            "binary(16)",
            "uuid_to_bin('" + ID + "')",
            HexFormat.of().parseHex(ID.toString().replace("-", "")),
            new byte[16]),
        Arguments.of("char(36)", "'" + ID + "'", ID, new UUID(1, 2)),
        Arguments.of("varchar(9) character set latin1", "'Müller'", "müller  ", "Miller"),
        Arguments.of("varchar(9) collate utf8mb4_bin", "'🎸a'", "🎸a", "🎸A"),
        Arguments.of("date", "'2027-01-31'", Date.valueOf("2027-01-31"), LocalDate.of(2027, 2, 1)),
        Arguments.of(
            "datetime(6)",
            "'2027-01-31 20:00:00'",
            LocalDateTime.of(2027, 1, 31, 20, 0),
            LocalDateTime.of(2027, 1, 31, 20, 0, 1)));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("keys")
  void aKeyIsTrackedPrecisely(String type, String literal, Object same, Object other) {
    String parent = "`Parent " + ++tables + "`";
    String child = "`child." + tables + "`";
    define(
        "create table %s (k %s primary key, id int unique)".formatted(parent, type),
        "create table %s (k %s, parent_id int, `Order` int, key (parent_id), foreign key (k) references %s (k))"
            .formatted(child, type, parent));
    String byId =
        "select c.`order` from %s.%s c join %s p on p.id = c.parent_id where p.k = ?"
            .formatted(db.database.name(), child, parent);
    String byKey =
        "select c.`order` from %s c join %s p on p.k = c.k where p.id = ?".formatted(child, parent);

    assertThat(
            db.keysReached(
                byId,
                List.of(same, other),
                "insert into %s values (%s, 1)".formatted(parent, literal)))
        .containsExactly(same);
    assertThat(
            db.keysReached(
                byId, List.of(same, other), "insert into %s values (null, 1, 1)".formatted(child)))
        .containsExactly(same);
    assertThat(
            db.keysReached(
                byKey, List.of(1, 2), "insert into %s values (%s, 9, 1)".formatted(child, literal)))
        .containsExactly(1);
  }

  @Test
  void aTimestampWhoseZoneIsInDoubtIsNoAnchor() {
    define("create table slot (at datetime primary key)");

    assertThat(
            db.build("select 1 from slot where at = ?", Timestamp.valueOf("2027-01-31 20:00:00"))
                .dependencies()
                .coarse())
        .singleElement()
        .asString()
        .startsWith("all of slot");
  }

  @Test
  void columnsOfDifferentTypeOrCollationAreNoJoin() {
    define(
        "create table tag (id int primary key, exact varchar(9) collate utf8mb4_bin, number int, key (exact), key (number))",
        "create table label (text varchar(9) primary key)");

    for (String column : List.of("exact", "number")) {
      assertThat(
              db.build(
                      "select 1 from tag t join label l on l.text = t."
                          + column
                          + " where t.id = ?",
                      1)
                  .dependencies()
                  .coarse())
          .singleElement()
          .asString()
          .startsWith("all of label");
    }
  }

  @Test
  void aGeneratedColumnReadsItsInputs() {
    define(
        "create table ticket (id int primary key, net int, note int, gross int as (net * 2), total int as (gross + 1))",
        "insert into ticket (id, net) values (1, 5)");
    String sql = "select total from ticket where id = ?";

    assertThat(db.keysReached(sql, List.of(1, 2), "update ticket set net = 6")).containsExactly(1);
    assertThat(db.keysReached(sql, List.of(1, 2), "update ticket set note = 6")).isEmpty();
  }

  @Test
  void starLeavesOutInvisibleColumnsWhenArmsAreLinedUp() {
    define(
        "create table shown (a int, key (a))",
        "create table veiled (b int invisible, c int, key (b), key (c))");

    assertThat(
            db.keysReached(
                "select * from (select * from shown union select * from veiled) t where a = ?",
                List.of(1, 2),
                "insert into veiled (b, c) values (1, 2)"))
        .containsExactly(2);
  }

  private static void define(String... statements) {
    db.write(statements);
    db.reloadSchema();
  }
}
