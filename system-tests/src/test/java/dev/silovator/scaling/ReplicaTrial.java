package dev.silovator.scaling;

import static dev.silovator.faults.Waits.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.silovator.gigs.ArtistCard;
import dev.silovator.gigs.Gigs;
import dev.silovator.harness.Deployment;
import dev.silovator.harness.Node;
import dev.silovator.servers.TestMySql;
import dev.silovator.servers.TestServers;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

class ReplicaTrial {
  @Test
  void buildsUseAReplicaAndNeverStoreWhatItHasNotCaughtUpWith() {
    try (TestServers first = TestServers.isolated();
        TestServers second = TestServers.isolated();
        Deployment on = Gigs.deploy(first, "9.6")) {
      on.sql().execute("create user copy identified by 'copy'; grant all on *.* to copy");
      JdbcTemplate replica = follow(second.mysql(), first.mysql());
      Churn churn = new Churn(on, 500);
      String url =
          on.property("spring.datasource.url")
              .replace(":" + first.mysql().port(), ":" + second.mysql().port());
      String[] settings = {
        "silo.mysql.username=copy",
        "silo.mysql.password=copy",
        "silo.mysql.replica-url=" + url,
        "silo.worker.audit-rate=0"
      };
      on.worker(settings);
      Node app = on.app(settings);

      long selects = selects(replica);
      churn.during(app, 200, () -> {});
      churn.awaitDocuments(on.store().getCollection(ArtistCard.SILO));
      System.out.println("Selects on the replica: " + (selects(replica) - selects));
      assertThat(selects(replica) - selects).isGreaterThan(500);

      replica.execute("stop replica; change replication source to source_delay = 3; start replica");
      churn.during(app, 200, () -> {});
      churn.awaitDocuments(on.store().getCollection(ArtistCard.SILO));

      // Transactions of its own must not make a replica that has stopped look up to date.
      replica.execute("stop replica; create database own; create table own.t (i int primary key)");
      for (int i = 0; i < 1000; i++) {
        replica.update("insert into own.t values (?)", i);
      }
      churn.during(app, 200, () -> {});
      churn.awaitDocuments(on.store().getCollection(ArtistCard.SILO));
    }
  }

  private static JdbcTemplate follow(TestMySql server, TestMySql primary) {
    JdbcTemplate replica =
        new JdbcTemplate(
            new DriverManagerDataSource(
                "jdbc:mysql://127.0.0.1:" + server.port() + "/?allowMultiQueries=true",
                server.username(),
                server.password()));
    replica.execute(
        """
        set global server_id = 2;
        change replication source to source_host = '127.0.0.1', source_port = %d,
          source_user = 'copy', source_password = 'copy', source_auto_position = 1,
          get_source_public_key = 1;
        start replica\
        """
            .formatted(primary.port()));
    patiently().until(() -> replica.queryForList("show grants for copy").size() > 1);
    return replica;
  }

  private static long selects(JdbcTemplate server) {
    return Long.parseLong(
        (String) server.queryForMap("show global status like 'Com_select'").get("Value"));
  }
}
