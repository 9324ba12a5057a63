package dev.silovator.batch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.mongodb.client.model.Filters;
import dev.silovator.Key;
import dev.silovator.Presenter;
import dev.silovator.SiloBatch;
import dev.silovator.SiloTime;
import dev.silovator.harness.Deployment;
import dev.silovator.harness.Gates;
import dev.silovator.harness.Node;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.Id;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Documents that share a query depend on it as if each had run it alone. */
class BatchTest {
  private static final String SILO = "team_score";
  private static final int TEAMS = 100;

  private final Deployment on =
      new Deployment(
          League.class,
          """
          create table team (id bigint primary key);
          create table goal (id bigint auto_increment primary key, team_id bigint not null, key (team_id));
          create table rule (id bigint primary key, points int not null);
          insert into rule values (1, 1);
          insert into team with recursive n (i) as (select 1 union all select i + 1 from n where i < 100) select i from n;
          insert into goal (team_id) select id from team;
          """);

  @SpringBootConfiguration
  @EnableAutoConfiguration
  static class League {
    @Bean
    Gates gates() {
      return new Gates();
    }
  }

  @Entity(name = "Team")
  static class Team {
    @Id Long id;
  }

  @Entity(name = "Rule")
  static class Rule {
    @Id Long id;
    int points;
  }

  interface Score {
    long points();
  }

  @Presenter(collection = SILO, of = Team.class)
  record SharedScore(
      @Key Long id,
      SiloBatch<Long> batch,
      JdbcClient jdbc,
      EntityManager entities,
      SiloTime time,
      Gates gates)
      implements Score {
    @Override
    public long points() {
      if (id == 1) {
        // The first of its batch holds the entity that the loader is about to ask for.
        entities.find(Rule.class, 1L);
        time.changesAt(Instant.parse("2999-01-01T00:00:00Z"));
      }
      return batch.load("points", this::points).orElse(0L);
    }

    private Map<Long, Long> points(List<Long> teams) {
      gates.pass("load");
      teams.forEach(gates::pass);
      int each = entities.find(Rule.class, 1L).points;
      Map<Long, Long> points = new HashMap<>();
      jdbc.sql("select team_id, count(*) from goal where team_id in (:teams) group by team_id")
          .param("teams", teams)
          .query(row -> {
            points.put(row.getLong(1), each * row.getLong(2));
          });
      return points;
    }
  }

  @AfterEach
  void stop() {
    on.close();
  }

  @Test
  void oneLoadServesAllAndAChangeRebuildsOnlyWhatItReaches() {
    Node node = on.both();
    node.tester().awaitDrained();
    assertThat(node.bean(Gates.class).passes("load")).isLessThan(5);
    assertThat(on.store().getCollection(SILO).countDocuments(Filters.exists("dueAt"))).isOne();

    Object sharedTags = on.document(SILO, 7).get("deps");
    long builds = node.count(SILO, "builds");
    on.sql().execute("insert into goal (team_id) values (7); delete from team where id = 8");
    node.tester().awaitDrained();
    assertThat(on.stored(SILO, 7, "points")).isEqualTo(2L);
    assertThat(on.document(SILO, 7).get("deps"))
        .as("the tags of a build alone")
        .isEqualTo(sharedTags);
    assertThat(on.document(SILO, 8)).isNull();
    assertThat(node.count(SILO, "builds") - builds).isEqualTo(2);

    on.sql().execute("update rule set points = 3");
    node.tester().awaitDrained();
    assertThat(on.store().getCollection(SILO).countDocuments(Filters.eq("fields.points", 3L)))
        .isEqualTo(TEAMS - 2);
    node.tester().assertAgreesWithModel();
    node.tester().assertNoCoarseDependency();
  }

  @Test
  void aKeyThatBreaksTheLoaderFailsAlone() {
    Node node = on.both();
    node.tester().awaitDrained();
    node.bean(Gates.class)
        .onEach(
            50L,
            () -> {
              throw new IllegalStateException("broken on purpose");
            });

    on.sql().execute("update rule set points = 3");

    await()
        .until(() ->
            on.store().getCollection(SILO).countDocuments(Filters.eq("fields.points", 3L))
                == TEAMS - 1);
    await()
        .untilAsserted(() ->
            assertThat(on.store().getCollection(SILO).find(Filters.exists("error")))
                .singleElement()
                .extracting(each -> each.getString("_id"))
                .asString()
                .endsWith(":50"));
  }
}
