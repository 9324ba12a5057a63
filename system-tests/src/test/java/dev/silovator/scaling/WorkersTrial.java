package dev.silovator.scaling;

import static org.assertj.core.api.Assertions.assertThat;

import dev.silovator.gigs.ArtistCard;
import dev.silovator.gigs.Gigs;
import dev.silovator.harness.Deployment;
import dev.silovator.harness.Node;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WorkersTrial {
  private static final int ARTISTS = 10_000;

  @Test
  void threeWorkersShareOneBacklogAndBuildEachDocumentOnce() {
    try (Deployment on = Gigs.deploy()) {
      Churn churn = new Churn(on, ARTISTS);
      on.app();
      List<Node> workers =
          Stream.generate(() -> on.worker("silo.worker.threads=2", "silo.worker.audit-rate=0"))
              .limit(3)
              .toList();
      churn.awaitDocuments(on.store().getCollection(ArtistCard.SILO));
      workers.get(0).tester().awaitDrained();
      List<Long> before = builds(workers);

      on.sql().update("update artist set name = concat('Second ', id)");
      churn.awaitDocuments(on.store().getCollection(ArtistCard.SILO));
      workers.get(0).tester().awaitDrained();

      List<Long> after = builds(workers);
      List<Long> shares =
          IntStream.range(0, 3).mapToObj(i -> after.get(i) - before.get(i)).toList();
      System.out.println("Builds by each worker: " + shares);
      assertThat(shares).allMatch(share -> share > ARTISTS / 10);
      assertThat(shares.stream().mapToLong(share -> share).sum()).isEqualTo(ARTISTS);
    }
  }

  private static List<Long> builds(List<Node> workers) {
    return workers.stream().map(worker -> worker.count(ArtistCard.SILO, "builds")).toList();
  }
}
