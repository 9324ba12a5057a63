package dev.silovator.tracking;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.silovator.tracking.TrackedDatabase.Document;
import dev.silovator.tracking.generate.Query;
import dev.silovator.tracking.generate.QueryGenerator;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.dao.DataAccessException;

/** Damaged and oversized SQL gives a coarse or a right dependency, never a crash or a hang. */
class MangledSqlTest {
  private static final int STATEMENTS = Integer.getInteger("statements", 2_000);
  private static final List<String> SCRAPS =
      List.of(
          "(",
          ")",
          ",",
          "'",
          "\"",
          "`",
          "\\",
          "/*",
          "*/",
          "--",
          "#",
          ";",
          ".",
          "*",
          "\0",
          "🎸",
          "not",
          "!",
          "-",
          "or 1",
          "|| 1",
          "xor 1",
          "and",
          "= 0",
          "is null",
          "is false",
          "+ 1",
          "or id",
          "left",
          "right",
          "natural",
          "distinct",
          "binary",
          "null",
          "limit 1",
          "union select",
          "in (0)",
          "like 0",
          "between 0 and 0",
          "regexp 0",
          "mod 2",
          "/*! or 1 */",
          "-- x\n",
          "@v :=");

  private static Trial trial;
  private final Random random = new Random(Trial.SEED);

  @BeforeAll
  static void open() {
    trial = new Trial("9.6");
  }

  @AfterAll
  static void close() {
    trial.close();
  }

  @Test
  void whateverMySqlStillAcceptsIsTracked() {
    for (int done = 0; done < STATEMENTS; done += 1_000) {
      trial.run(() -> survivors(1_000), 20);
    }
    assertThat(trial.changed).isGreaterThan(50);
  }

  static Stream<String> oversized() {
    return Stream.of(
        "select " + "(".repeat(100_000) + "fee" + ")".repeat(100_000) + " from artist",
        "select " + "f((case when (".repeat(20) + "fee > from artist",
        "select "
            + "case when ".repeat(2_000)
            + "fee"
            + " then 1 end".repeat(2_000)
            + " from artist",
        "select fee" + " + 1".repeat(9_000) + " from artist",
        "select fee from artist where id = 1" + " or id = 1".repeat(4_000),
        "select fee from artist where true" + " and (id = 1 or mentor_id = 2)".repeat(1_000),
        "select fee from artist where name <> '" + "x".repeat(5_000_000) + "'",
        "select fee from artist where " + "id in (".repeat(200_000),
        "select a0.fee from artist a0"
            + IntStream.range(1, 60)
                .mapToObj(i ->
                    " join artist a%d on a%d.id = a%d.mentor_id or a%d.id = 1"
                        .formatted(i, i, i - 1, i))
                .collect(joining())
            + " where a0.id = 1",
        "with w0 as (select fee from artist)"
            + IntStream.range(1, 40)
                .mapToObj(
                    i -> ", w%d as (select a.fee from w%d a, w%d b)".formatted(i, i - 1, i - 1))
                .collect(joining())
            + " select * from w39");
  }

  @ParameterizedTest(name = "statement {index}")
  @MethodSource("oversized")
  @Timeout(value = 20, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void oversizedStatementsEndSoonAndStillDependOnTheirTable(String sql) {
    Dependencies dependencies = trial.db.analyser.begin("silo", List.of());
    dependencies.record(sql, List.of());

    assertThat(dependencies.shapes()).anyMatch(shape -> shape.reads("artist", List.of("fee")));
  }

  @Test
  void parsingStopsAtItsTimeLimit() {
    String slow = "select 1" + ", if(((a > 1)), b, (c))".repeat(20_000);

    assertThatThrownBy(() -> Syntax.parse(slow, Duration.ofMillis(20)))
        .hasMessageStartingWith("parsing it took over");
  }

  /** Analyses mangled queries, and returns the documents of those that still run. */
  private List<Document> survivors(int count) {
    List<Document> documents = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      Query query = QueryGenerator.query(random.nextLong(), i);
      try {
        documents.add(trial.db.build(new Query(mangle(query.sql()), query.parameters())));
      } catch (DataAccessException refusedByMySql) {
        // The analyser has had it first, and all that was asked of it was to return.
      }
    }
    return documents;
  }

  private String mangle(String sql) {
    List<String> words = new ArrayList<>(List.of(sql.split(" ", -1)));
    int at = random.nextInt(words.size());
    switch (random.nextInt(8)) {
      case 0 -> words.remove(at);
      case 1 -> Collections.swap(words, at, random.nextInt(words.size()));
      case 2 -> words.subList(at, words.size()).clear();
      case 3 -> words.set(at, words.get(at).replaceFirst("t\\d+\\.", ""));
      default -> words.add(at + 1, SCRAPS.get(random.nextInt(SCRAPS.size())));
    }
    return String.join(" ", words);
  }
}
