package dev.silovator.schema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.silovator.servers.TestServers;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

class DigestsTest {
  private static final List<String> TEXTS =
      List.of(
          "",
          " ",
          "echo",
          "ECHO",
          "écho",
          "e\u0301cho",
          "echo ",
          "echo\u00a0",
          "echo\t",
          "ec\u200bho",
          "straße",
          "strasse",
          "strase",
          "æ",
          "ae",
          "ǆ",
          "dž",
          "㍿",
          "株式会社",
          "🎸",
          "🎹",
          "fen");

  @ParameterizedTest
  @ValueSource(strings = {"9.6", "8.4"})
  void digestsAreEqualWhereverMySqlFindsTheTextsEqual(String version) throws SQLException {
    try (var connection =
        TestServers.shared().mysql(version).newDatabase("digests").dataSource().getConnection()) {
      JdbcTemplate jdbc = new JdbcTemplate(new SingleConnectionDataSource(connection, true));
      for (String collation :
          List.of(
              "utf8mb4_0900_ai_ci",
              "utf8mb4_0900_as_cs",
              "utf8mb4_0900_bin",
              "utf8mb4_unicode_ci",
              "utf8mb4_unicode_520_ci",
              "utf8mb4_general_ci",
              "utf8mb4_bin",
              "latin1_german2_ci",
              "latin1_swedish_ci")) {
        String charset = collation.substring(0, collation.indexOf('_'));
        List<String> texts =
            TEXTS.stream()
                .filter(text -> charset.equals("utf8mb4") || text.chars().allMatch(c -> c < 256))
                .toList();
        jdbc.execute(
            "create temporary table %s (n int, t varchar(20) collate %1$s)".formatted(collation));
        IntStream.range(0, texts.size())
            .forEach(
                n -> jdbc.update("insert into " + collation + " values (?, ?)", n, texts.get(n)));
        Column column = text(charset, collation);
        List<String> digests = new Digests(new byte[32]).of(jdbc, column, texts);

        for (int n = 0; n < texts.size(); n++) {
          assertThat(
                  jdbc.queryForList(
                      "select n from " + collation + " where t = ?", Integer.class, texts.get(n)))
              .as("texts equal to '%s' in %s", texts.get(n), collation)
              .map(digests::get)
              .containsOnly(digests.get(n));
        }
        assertThat(digests.get(texts.indexOf("fen")))
            .startsWith(Digests.PREFIX)
            .isNotEqualTo(digests.get(texts.indexOf("echo")));
      }
    }
  }

  @Test
  void digestsDependOnTheSecretAndKeepTheirOrderOverManyQueries() {
    JdbcTemplate jdbc =
        new JdbcTemplate(TestServers.shared().mysql().newDatabase("digests").dataSource());
    Column column = text("utf8mb4", "utf8mb4_0900_ai_ci");
    List<String> texts = IntStream.range(0, 600).mapToObj(n -> "text " + n).toList();

    List<String> digests = new Digests(new byte[] {1}).of(jdbc, column, texts);

    assertThat(digests)
        .hasSize(600)
        .doesNotHaveDuplicates()
        .endsWith(new Digests(new byte[] {1}).of(jdbc, column, List.of("TEXT 599")).get(0));
    assertThat(new Digests(new byte[] {2}).of(jdbc, column, texts))
        .doesNotContainAnyElementsOf(digests);
  }

  private static Column text(String charset, String collation) {
    return new Column(
        "t", "varchar", "varchar(20)", charset, collation, true, false, false, false, null);
  }
}
