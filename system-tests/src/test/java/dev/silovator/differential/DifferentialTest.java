package dev.silovator.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.silovator.Key;
import dev.silovator.Presenter;
import dev.silovator.Silo;
import dev.silovator.harness.Deployment;
import dev.silovator.harness.Node;
import dev.silovator.servers.TestServers;
import dev.silovator.tracking.generate.GeneratedSchema;
import dev.silovator.tracking.generate.Query;
import dev.silovator.tracking.generate.QueryGenerator;
import dev.silovator.tracking.generate.WriteGenerator;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.bson.Document;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.jdbc.core.ConnectionCallback;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * Stores the results of generated queries as documents, writes at random while the worker follows,
 * and at rest compares each document in MongoDB with the query run afresh.
 */
class DifferentialTest {
  private static final int WRITES = Integer.getInteger("writes", 300);
  private static final long SEED = Long.getLong("seed", 1);
  private static final int QUERIES_AT_ONCE = 20;
  private static final int RESTS_PER_SET = 10;
  private static final String SILO = "generated";

  @SpringBootConfiguration
  @EnableAutoConfiguration
  static class Application {}

  record Asked(long seed, int key) {
    Query query() {
      return QueryGenerator.query(seed, key);
    }
  }

  interface Result {
    List<String> rows();
  }

  @Presenter(collection = SILO)
  record Generated(@Key Asked asked, JdbcTemplate jdbc) implements Result {
    @Override
    public List<String> rows() {
      return jdbc.execute((ConnectionCallback<List<String>>) asked.query()::rows);
    }
  }

  @ParameterizedTest(name = "MySQL {0}")
  @ValueSource(strings = {"9.6", "8.4"})
  void atRestEveryDocumentEqualsAFreshBuild(String version) throws SQLException {
    try (Deployment on =
            new Deployment(
                TestServers.shared(),
                version,
                Application.class,
                String.join(";", GeneratedSchema.ddl()));
        Connection writer = on.dataSource().getConnection()) {
      WriteGenerator writes = new WriteGenerator(SEED);
      writes.fill().forEach(on.sql()::execute);
      Node node = on.both();
      Silo<Asked, Result> silo = node.silo(Asked.class, Result.class);
      Random random = new Random(SEED);
      Map<Asked, List<String>> last = new HashMap<>();
      int written = 0;
      int compared = 0;
      int changed = 0;
      writer.setAutoCommit(false);
      for (int rests = 0; written < WRITES; rests++) {
        if (rests % RESTS_PER_SET == 0) {
          last.keySet().forEach(silo::remove);
          last.clear();
          for (long seed : random.longs(QUERIES_AT_ONCE).toArray()) {
            List.of(new Asked(seed, 1), new Asked(seed, 3))
                .forEach(asked -> last.put(asked, silo.get(asked).rows()));
          }
        }
        // Few writes between rests, or one change would hide that another was missed.
        for (int transactions = 1 + random.nextInt(Integer.getInteger("burst", 12));
            transactions > 0;
            transactions--) {
          written += commit(writer, writes.transaction());
        }
        node.tester().awaitDrained();
        Map<String, Object> stored = new HashMap<>();
        on.store()
            .getCollection(SILO)
            .find()
            .forEach(each ->
                stored.put(
                    each.getString("_id").substring(9),
                    each.get("fields", new Document()).get("rows")));
        for (Asked asked : List.copyOf(last.keySet())) {
          List<String> fresh = asked.query().rows(writer);
          assertThat(stored.get(asked.seed() + "/" + asked.key()))
              .as("%s after %d writes of seed %d", asked.query(), written, SEED)
              .isEqualTo(fresh);
          compared++;
          changed += fresh.equals(last.put(asked, fresh)) ? 0 : 1;
        }
        writer.commit();
      }
      System.out.printf(
          "MySQL %s: %d writes, %d documents compared at rest, %d of them changed, none wrong; %d builds%n",
          version, written, compared, changed, node.count(SILO, "builds"));
      assertThat(changed).isGreaterThan(compared / 50);
      assertThat(node.count(SILO, "failures")).isZero();
    }
  }

  private static int commit(Connection connection, List<String> statements) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
    connection.commit();
    return statements.size();
  }
}
