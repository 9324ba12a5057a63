package dev.silovator.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.silovator.servers.TestDatabase;
import dev.silovator.servers.TestServers;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

class GtidsTest {
  private static final String A = "3e11fa47-71ca-11e1-9e33-c80aa9429562";
  private static final String B = "a174b383-5441-11e8-b90a-c80aa9429562";

  @Test
  void emptySetIsPositionZero() {
    assertThat(Gtids.parse("").position()).isZero();
    assertThat(Gtids.parse("")).hasToString("");
    assertThat(Gtids.parse(A + ":1").contains(Gtids.parse(""))).isTrue();
  }

  @Test
  void positionCountsEverySourceTagAndRange() {
    assertThat(Gtids.parse(A + ":1-5:9:blue:1-2:green:7,\n" + B + ":100-109").position())
        .isEqualTo(19);
  }

  @Test
  void rangesMergeAndTheOriginalIsUnchanged() {
    Gtids gappy = Gtids.parse(A + ":1-3:5-6:9");
    assertThat(gappy.plus(A.toUpperCase(Locale.ROOT) + ":4")).hasToString(A + ":1-6:9-9");
    assertThat(gappy.plus(A + ":2-20")).hasToString(A + ":1-20");
    assertThat(gappy.position()).isEqualTo(6);
  }

  @Test
  void setsAgreeWithMySql() {
    TestDatabase database = TestServers.shared().mysql().newDatabase("gtids");
    var connection =
        new SingleConnectionDataSource(
            database.jdbcUrl(), database.username(), database.password(), true);
    try {
      JdbcTemplate jdbc = new JdbcTemplate(connection);
      Random random = new Random(1);
      Set<Boolean> answers = new HashSet<>();
      for (int i = 0; i < 300; i++) {
        Gtids large = randomSet(random, 20);
        Gtids small = randomSet(random, 1 + random.nextInt(2));
        String rest =
            jdbc.queryForObject(
                "select gtid_subtract(?, ?)", String.class, small.toString(), large.toString());
        assertThat(large.contains(small)).isEqualTo(rest.isEmpty());
        assertThat(large.plus(small.toString()).position())
            .isEqualTo(large.position() + Gtids.parse(rest).position());
        answers.add(rest.isEmpty());
      }
      assertThat(answers).hasSize(2);

      Gtids before = Gtids.executed(jdbc);
      jdbc.execute("create table t (id int)");
      assertThat(Gtids.executed(jdbc).position()).isEqualTo(before.position() + 1);
      assertThat(before.contains(Gtids.purged(jdbc))).isTrue();
    } finally {
      connection.destroy();
    }
  }

  private static Gtids randomSet(Random random, int ranges) {
    List<String> sources = List.of(A, A + ":blue", A + ":_2", B + ":blue");
    Gtids set = Gtids.parse("");
    Set<String> members = new HashSet<>();
    for (int i = 0; i < ranges; i++) {
      String source = sources.get(random.nextInt(sources.size()));
      int first = 1 + random.nextInt(20);
      int last = first + random.nextInt(6);
      set = set.plus(source + ":" + first + "-" + last);
      for (int n = first; n <= last; n++) {
        members.add(source + ":" + n);
      }
    }
    assertThat(set.position()).isEqualTo(members.size());
    return set;
  }
}
