package dev.silovator.scaling;

import static dev.silovator.faults.Waits.patiently;
import static dev.silovator.scaling.MongoCluster.admin;
import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoCollection;
import dev.silovator.gigs.ArtistCard;
import dev.silovator.gigs.Gigs;
import dev.silovator.harness.Deployment;
import dev.silovator.harness.Node;
import dev.silovator.store.Checkpoints;
import dev.silovator.worker.job.Drain;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.bson.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MongoClusterTrial {
  private static final String CARDS = "silos." + ArtistCard.SILO;
  private static final String BOUND = "{_id: NumberLong('4000000000000000000')}";

  @TempDir Path folder;

  @Test
  void aReplicaSetLosesItsPrimaryUnderWrites() throws IOException {
    try (MongoCluster cluster = new MongoCluster(folder)) {
      List<String> hosts = cluster.replicaSet("set", 3);
      churnAround(
          "mongodb://" + String.join(",", hosts) + "/silos?replicaSet=set",
          true,
          () -> {
            cluster.kill(cluster.primary(hosts));
            patiently().until(() -> cluster.primary(hosts) != null);
          });
    }
  }

  @Test
  void twoShardsHoldASiloBeforeAndAfterARangeMoves() throws IOException {
    try (MongoCluster cluster = new MongoCluster(folder)) {
      String router =
          cluster.router("config/" + cluster.replicaSet("config", 1, "--configsvr").get(0));
      for (String shard : List.of("a", "b")) {
        String address = shard + "/" + cluster.replicaSet(shard, 1, "--shardsvr").get(0);
        patiently().until(() -> admin(router, new Document("addShard", address)) != null);
      }
      admin(
          router,
          Document.parse(
              "{setClusterParameter: {pauseMigrationsDuringMultiUpdates: {enabled: true}}}"));
      admin(router, Document.parse("{shardCollection: '" + CARDS + "', key: {_id: 'hashed'}}"));

      admin(router, Document.parse("{split: '" + CARDS + "', middle: " + BOUND + "}"));

      // A multi-update aborts a migration, so the range moves in a pause between the writes.
      churnAround(
          "mongodb://" + router + "/silos",
          false,
          () -> {
            // One of the two moves finds the range there already.
            for (String shard : List.of("a", "b")) {
              Document move =
                  Document.parse(
                      "{moveRange: '%s', min: %s, max: {_id: MaxKey()}, toShard: '%s', waitForDelete: true}"
                          .formatted(CARDS, BOUND, shard));
              patiently().until(() -> admin(router, move) != null);
            }
          });

      try (MongoClient client = MongoClients.create("mongodb://" + router)) {
        Document shards =
            client
                .getDatabase("silos")
                .runCommand(new Document("collStats", ArtistCard.SILO))
                .get("shards", Document.class);
        for (String shard : List.of("a", "b")) {
          int count = shards.getEmbedded(List.of(shard, "count"), Number.class).intValue();
          System.out.println("Documents on shard " + shard + ": " + count);
          assertThat(count).isGreaterThan(100);
        }
      }
    }
  }

  private static void churnAround(String uri, boolean underWrites, Runnable action) {
    try (Deployment on = Gigs.deploy();
        MongoClient client = MongoClients.create(uri)) {
      MongoCollection<Document> cards = client.getDatabase("silos").getCollection(ArtistCard.SILO);
      Churn churn = new Churn(on, 1000);
      Node app = on.app("spring.mongodb.uri=" + uri);
      Node worker = on.worker("spring.mongodb.uri=" + uri, "silo.worker.audit-rate=0");
      patiently().until(() -> worker.bean(Drain.class).await(Duration.ofSeconds(5)).isEmpty());
      churn.awaitDocuments(cards);
      long epoch = app.bean(Checkpoints.class).current().epoch();

      churn.during(app, 100, () -> {});
      if (underWrites) {
        churn.during(app, 100, action);
      } else {
        churn.awaitDocuments(cards);
        action.run();
      }
      churn.during(app, 100, () -> {});

      churn.awaitDocuments(cards);
      // Indexes have to be built on whatever is left of the cluster.
      cards.dropIndex("deps_1");
      churn.during(app, 20, () -> {});
      patiently()
          .until(() -> cards.listIndexes().into(new ArrayList<>()).toString().contains("deps_1"));
      churn.awaitDocuments(cards);
      System.out.println(
          "Needed a new epoch: " + (app.bean(Checkpoints.class).current().epoch() != epoch));
    }
  }
}
