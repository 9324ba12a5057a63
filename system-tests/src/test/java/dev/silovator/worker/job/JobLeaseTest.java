package dev.silovator.worker.job;

import static com.mongodb.client.model.Filters.eq;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.silovator.build.Keys;
import dev.silovator.gigs.Gigs;
import dev.silovator.harness.Deployment;
import dev.silovator.harness.Node;
import dev.silovator.mysql.Pools;
import dev.silovator.store.Checkpoints;
import dev.silovator.store.ServerClock;
import dev.silovator.store.Store;
import java.time.Instant;
import java.util.List;
import org.bson.Document;
import org.junit.jupiter.api.Test;

class JobLeaseTest {

  @Test
  void leaseExpiresByServerClockAlone() {
    try (Deployment deployment = Gigs.deploy()) {
      Node node = deployment.app();
      assertThat(ServerClock.forStore(node.bean(Store.class)).getMillis())
          .isCloseTo(System.currentTimeMillis(), within(5000L));

      // This host's clock is years ahead of the server's.
      long serverMillis = Instant.parse("2001-01-01T00:00:00Z").toEpochMilli();
      JobRecords records = createRecords(node, serverMillis);
      records.start(records.draft("job", Job.Kind.REBUILD, List.of(), 1));
      new Progress(records).claim(getTicket(records), Steps.Page.of(List.of("1"), 2));

      Document record = records.collection().find(eq("job")).first();
      long leaseEnd = record.getList("chunks", Document.class).getFirst().getLong("until");
      assertThat(List.of(record.getLong("startedAt"), record.getLong("notBefore"), leaseEnd))
          .allSatisfy(millis -> assertThat(millis).isBetween(serverMillis, serverMillis + 60_000));
      assertThat(new Progress(createRecords(node, leaseEnd - 1)).reclaim(getTicket(records)))
          .isNull();
      assertThat(new Progress(createRecords(node, leaseEnd + 1)).reclaim(getTicket(records)).keys())
          .containsExactly("1");
    }
  }

  private static JobRecords createRecords(Node node, long serverMillis) {
    return new JobRecords(
        node.bean(Store.class),
        node.bean(Checkpoints.class),
        node.bean(Pools.class),
        node.bean(Keys.class),
        new ServerClock(() -> serverMillis));
  }

  private static Ticket getTicket(JobRecords records) {
    return records.tickets(eq("job")).getFirst();
  }
}
