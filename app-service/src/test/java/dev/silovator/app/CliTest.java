package dev.silovator.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.silovator.app.cli.Cli;
import dev.silovator.servers.TestDatabase;
import dev.silovator.servers.TestServers;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.simple.JdbcClient;

class CliTest {
  private final StringWriter output = new StringWriter();

  @Test
  void seedIsDeterministicSkewedAndRepeatable() {
    TestDatabase one = migrated();
    TestDatabase two = migrated();
    assertThat(run(variables(one), "seed", "--artists", "200")).isZero();
    assertThat(run(variables(two), "seed", "--artists", "200")).isZero();

    String fingerprint =
        "select sum(crc32(concat_ws(',', concert_id, user_id, artist_id))) from attendance join performance using (concert_id)";
    assertThat(number(one, fingerprint)).isEqualTo(number(two, fingerprint));
    assertThat(number(one, "select count(*) from attendance")).isBetween(7200L, 8800L);
    assertThat(
            number(
                one,
                "select count(*) as n from performance group by artist_id order by n desc limit 1"))
        .isGreaterThan(50);

    assertThat(run(variables(one), "seed", "--artists", "1")).isZero();
    assertThat(number(one, "select count(*) from artist")).isEqualTo(201);
    assertThat(number(one, "select count(*) from user_account")).isEqualTo(402);
    assertThat(number(one, "select count(*) from concert")).isEqualTo(804);
  }

  @Test
  void theDemoGoesOnlyIntoAnEmptyDatabase() {
    TestDatabase database = migrated();

    assertThat(run(variables(database), "demo")).isZero();
    long reviews = number(database, "select count(*) from review");
    assertThat(run(variables(database), "demo")).isZero();

    assertThat(output.toString()).contains("not empty");
    assertThat(number(database, "select count(*) from review")).isPositive().isEqualTo(reviews);
    assertThat(number(database, "select count(*) from concert where date > utc_date()"))
        .isPositive();
  }

  @Test
  void importTakesAFolderAndNamesTheOptionThatAFileNeeds(@TempDir Path folder) throws IOException {
    Files.writeString(
        folder.resolve("gigs.csv"),
        "Date,Artist\n03/04/2015,Via The Command Line\nsometime,Lost\n");
    Files.writeString(folder.resolve("notes.md"), "Not a history");
    Map<String, String> site = Map.of("APP_URL", Site.URL, "ADMIN_TOKEN", Site.ADMIN_TOKEN);

    assertThat(run(site, "import", "--user", "typist", folder.toString())).isEqualTo(1);
    assertThat(run(site, "import", "--user", "typist", "--date-order", "dmy", folder.toString()))
        .isZero();

    assertThat(output.toString())
        .containsSubsequence(
            "--date-order DMY or MDY", "Skipped gigs.csv line 3", "Added 1 concert, 1 artist");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Date,Artist\n2016-01-01,Harmless\nwipe\033[2J\233H,Lost\n",
        "{\"resultsPage\": wipe\033c}"
      })
  void aFileCannotSteerTheTerminal(String text, @TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("gigs.csv"), text);
    Map<String, String> site = Map.of("APP_URL", Site.URL, "ADMIN_TOKEN", Site.ADMIN_TOKEN);

    run(site, "import", "--user", "typist", "--dry-run", file.toString());

    assertThat(output.toString()).contains("wipe").doesNotContain("\033", "\233");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--version", "-V"})
  void askingForTheVersionDoesNotStartTheSite(String option) {
    assertThat(Cli.handles(new String[] {option})).isTrue();
    assertThat(run(Map.of(), option)).isZero();
    assertThat(output.toString()).containsPattern("^\\d+\\.\\d+");
  }

  @Test
  void failuresHaveAMessageAndAnExitCode() {
    assertThat(run(Map.of(), "seed", "--artists", "0")).isEqualTo(2);
    assertThat(run(Map.of(), "demo")).isEqualTo(1);
    assertThat(run(Map.of(), "import", "--user", "a", "missing.csv")).isEqualTo(1);
    assertThat(
            run(
                Map.of("APP_URL", Site.URL, "ADMIN_TOKEN", "wrong"),
                "import",
                "--user",
                "a",
                "src/test/resources/songkick.json"))
        .isEqualTo(1);
    assertThat(run(Map.of(), "import", "--help")).isZero();

    assertThat(output.toString())
        .containsSubsequence(
            "--artists is 0",
            "SPRING_DATASOURCE_URL is not set",
            "missing.csv does not exist",
            "token",
            "--dry-run");
  }

  private int run(Map<String, String> variables, String... args) {
    return Cli.commandLine(variables)
        .setOut(new PrintWriter(output))
        .setErr(new PrintWriter(output))
        .execute(args);
  }

  private static TestDatabase migrated() {
    TestDatabase database = TestServers.shared().mysql().newDatabase("cli");
    Flyway.configure().dataSource(database.dataSource()).load().migrate();
    return database;
  }

  private static Map<String, String> variables(TestDatabase database) {
    return Map.of(
        "SPRING_DATASOURCE_URL",
        database.jdbcUrl(),
        "SPRING_DATASOURCE_USERNAME",
        database.username(),
        "SPRING_DATASOURCE_PASSWORD",
        database.password());
  }

  private static long number(TestDatabase database, String sql) {
    return JdbcClient.create(database.dataSource()).sql(sql).query(Long.class).single();
  }
}
