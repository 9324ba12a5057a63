package dev.silovator.faults;

import static dev.silovator.faults.Waits.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.silovator.Silo;
import dev.silovator.SiloPosition;
import dev.silovator.gigs.ArtistCard;
import dev.silovator.gigs.Gigs;
import dev.silovator.harness.Deployment;
import dev.silovator.harness.Node;
import dev.silovator.mysql.Gtids;
import dev.silovator.publish.Publisher;
import dev.silovator.read.Positions;
import dev.silovator.servers.TestServers;
import dev.silovator.store.Checkpoints;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class RestoreTest {
  private final TestServers servers = TestServers.isolated();
  private final Deployment on = Gigs.deploy(servers, "9.6");
  private final long artist = Gigs.add(on, "artist", "Kept");
  private final Gtids backup = Gtids.executed(on.sql());

  @AfterEach
  void stop() {
    try (servers) {
      on.close();
    }
  }

  @Test
  void aRestoreIsNoticedThoughNewWritesHaveReusedEveryLostGtid() {
    try (Node before = on.both("silo.worker.audit-rate=0")) {
      long epoch = before.bean(Checkpoints.class).current().epoch();
      Gigs.rename(on, artist, "Lost");
      before.tester().awaitDrained();

      // A mere restart of the publisher is no restore.
      before.bean(Publisher.class).stop();
      before.bean(Publisher.class).start();
      Gigs.add(on, "fan", "Lost too");
      before.tester().awaitDrained();
      assertThat(before.bean(Checkpoints.class).current().epoch()).isEqualTo(epoch);
    }

    on.sql()
        .execute(
            """
            set sql_log_bin = 0; update artist set name = 'Kept'; delete from fan;
            reset binary logs and gtids; set global gtid_purged = '%s'; set sql_log_bin = 1\
            """
                .formatted(backup));
    for (int i = 0; i < 3; i++) {
      Gigs.add(on, "venue", "Since the restore");
    }
    Node after = on.both("silo.worker.audit-rate=0");

    patiently().until(() -> "Kept".equals(on.stored(ArtistCard.SILO, artist, "name")));
    after.tester().assertAgreesWithModel();
  }

  @Test
  void aPositionFromAfterARestoreIsNotMetByADocumentFromBeforeIt() {
    Gigs.rename(on, artist, "Lost");
    Gigs.rename(on, artist, "Lost too");
    Node app = on.app("silo.publish=false", "silo.max-staleness=1h");
    Silo<Long, ArtistCard> cards = app.silo(Long.class, ArtistCard.class);
    app.bean(SiloPosition.class).readAtLeast(on.position());
    assertThat(cards.get(artist).name()).isEqualTo("Lost too");
    // The sampler would notice the restore at its next turn; this read comes before that.
    app.bean(Positions.class).stop();
    on.sql().execute("reset binary logs and gtids; set global gtid_purged = '" + backup + "'");
    Gigs.rename(on, artist, "Since");

    app.bean(SiloPosition.class).readAtLeast(on.position());

    assertThat(cards.get(artist).name()).isEqualTo("Since");
  }
}
