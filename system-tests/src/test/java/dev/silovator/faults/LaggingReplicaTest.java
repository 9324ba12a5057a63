package dev.silovator.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.silovator.SiloPosition;
import dev.silovator.gigs.ArtistCard;
import dev.silovator.gigs.Gigs;
import dev.silovator.harness.Deployment;
import dev.silovator.harness.Node;
import dev.silovator.mysql.Gtids;
import dev.silovator.servers.TestMySql;
import dev.silovator.servers.TestServers;
import dev.silovator.store.Checkpoints;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** The application's URL also leads to a read-only copy that has stopped replicating. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class LaggingReplicaTest {
  private final TestServers replicaServers = TestServers.isolated();
  private final TestMySql primary = TestServers.shared().mysql();
  private final Deployment deployment = Gigs.deploy();
  private final String user = deployment.property("silo.name");
  private long artistId;

  @BeforeAll
  void copyPrimary() {
    String createUser =
        "create user %1$s identified by 'secret'; grant all on *.* to %1$s;".formatted(user);
    deployment.sql().execute(createUser);
    artistId = Gigs.add(deployment, "artist", "Old");
    TestMySql replica = replicaServers.mysql();
    new JdbcTemplate(
            new DriverManagerDataSource(
                "jdbc:mysql://127.0.0.1:" + replica.port() + "/?allowMultiQueries=true",
                replica.username(),
                replica.password()))
        .execute(
            """
            set sql_log_bin = 0; %s create database %2$s; use %2$s; %3$s
            insert into artist (id, name) values (%4$d, 'Old');
            set global gtid_purged = '%5$s'; set global read_only = on\
            """
                .formatted(
                    createUser,
                    deployment.sql().queryForObject("select database()", String.class),
                    Gigs.SCHEMA,
                    artistId,
                    Gtids.executed(deployment.sql())));
  }

  @AfterAll
  void closeDeployment() {
    deployment.close();
    replicaServers.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "jdbc:mysql:replication://PRIMARY,REPLICA",
        "jdbc:mysql:loadbalance://REPLICA,PRIMARY"
      })
  void readsIncludeTheirFloorAndNoEpochEnds(String hosts) {
    String url =
        deployment
            .property("spring.datasource.url")
            .replaceFirst("jdbc:mysql://[^/]+", hosts)
            .replace("PRIMARY", "127.0.0.1:" + primary.port())
            .replace("REPLICA", "127.0.0.1:" + replicaServers.mysql().port());
    try (Node app =
        deployment.app(
            "spring.datasource.url=" + url,
            "spring.datasource.username=" + user,
            "spring.datasource.password=secret")) {
      long epoch = app.bean(Checkpoints.class).current().epoch();
      for (int i = 0; i < 20; i++) {
        String name = hosts + i;
        Gigs.rename(deployment, artistId, name);
        app.bean(SiloPosition.class).readAtLeast(deployment.position());
        assertThat(app.silo(Long.class, ArtistCard.class).get(artistId).name()).isEqualTo(name);
      }
      assertThat(app.bean(Checkpoints.class).current().epoch()).isEqualTo(epoch);
    }
  }
}
