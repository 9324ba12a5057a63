package dev.silovator.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.silovator.gigs.ArtistCard;
import dev.silovator.gigs.Gigs;
import dev.silovator.harness.Deployment;
import dev.silovator.harness.Gates;
import dev.silovator.harness.Node;
import dev.silovator.worker.job.Job;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class AuditTest {
  private static final String CARDS = ArtistCard.SILO;
  private static Deployment on;
  private static Node node;
  private static Operator operator;

  @BeforeAll
  static void start() {
    on = Gigs.deploy();
    Damage.addArtists(on, 30);
    node = on.both(Operator.serving("silo.release=1", "silo.worker.audit-rate=0"));
    operator = Operator.of(node);
    operator.drain();
  }

  @AfterAll
  static void stop() {
    on.close();
  }

  @AfterEach
  void silosAgreeWithTheModel() {
    operator.drain();
    operator.run(0, "audit");
  }

  @Test
  void findsTamperedMissingAndOrphanedDocumentsAndRepairsThemOnlyWhenAsked() {
    Damage.tamper(on, 1, "Forged");
    Damage.lose(on, 2);
    Damage.orphan(on, 3, 404);
    assertThat(card(1).name()).isEqualTo("Forged");

    assertThat(operator.run(1, "audit").out())
        .contains(
            "wrong artist_card/1",
            "name: the document has \"Forged\", the model \"Act 1\"",
            "missing artist_card/2",
            "orphaned artist_card/404")
        .doesNotContain("fans:");
    assertThat(operator.job(1, "audit --repair " + CARDS).counts())
        .isEqualTo(
            Map.of("agreed", 28L, "wrong", 1L, "missing", 1L, "orphaned", 1L, "repaired", 3L));

    await().until(() -> card(1).name().equals("Act 1"));
  }

  @Test
  void aCommitBetweenReadingADocumentAndJudgingItIsNoAlarm() {
    Gates.Gate regenerating = node.bean(Gates.class).holdNext(5L);
    Gigs.rename(on, 5, "On Its Way");
    regenerating.awaitReached();
    int builds = node.bean(Gates.class).passes(5L);

    Job audit = operator.job(0, "audit --detach " + CARDS);
    await().until(() -> node.bean(Gates.class).passes(5L) > builds);
    regenerating.open();
    await().until(() -> operator.show(audit).state().ended());

    assertThat(operator.show(audit).counts()).isEqualTo(Map.of("agreed", 30L));
  }

  @Test
  void raisesNoAlarmUnderAStreamOfWrites() {
    AtomicBoolean writing = new AtomicBoolean(true);
    CompletableFuture<Integer> writer =
        CompletableFuture.supplyAsync(() -> {
          Random random = new Random(6);
          int writes = 0;
          for (; writing.get(); writes++) {
            long artist = 20L + random.nextInt(10);
            String name = "Take " + writes;
            Gigs.rename(on, artist, name);
            on.sql().update("delete from artist where id = ?", Gigs.add(on, "artist", "Fleeting"));
            if (writes % 5 == 4) {
              // Paced by the worker, so that a slow machine gets no endless backlog.
              await()
                  .atMost(Duration.ofSeconds(60))
                  .until(() -> name.equals(on.stored(CARDS, artist, "name")));
            }
          }
          return writes;
        });
    try {
      for (int pass = 0; pass < 2; pass++) {
        assertThat(operator.job(0, "audit " + CARDS).count(Job.Count.AGREED))
            .isGreaterThanOrEqualTo(20);
      }
    } finally {
      writing.set(false);
    }
    assertThat(writer.join()).isPositive();
  }

  @Test
  void theBackgroundAuditorRepairsAndCountsWhatNoEventShows() {
    Damage.tamper(on, 11, "Forged");
    Damage.lose(on, 12);
    Damage.orphan(on, 13, 405);
    Damage.unlogged(on, "update artist set name = 'Unlogged' where id = 14");
    operator.drain();
    assertThat(on.stored(CARDS, 14, "name")).isEqualTo("Act 14");

    try (Node auditor =
        on.worker("silo.release=1", "silo.worker.audit-rate=200", "silo.worker.audit-pause=0s")) {
      await()
          .atMost(Duration.ofSeconds(30))
          .until(() ->
              "Act 11".equals(on.stored(CARDS, 11, "name"))
                  && on.document(CARDS, 12) != null
                  && on.document(CARDS, 405) == null
                  && "Unlogged".equals(on.stored(CARDS, 14, "name")));

      assertThat(auditor.bean(MeterRegistry.class).get("silo.drift").functionCounters())
          .extracting(counter -> counter.getId().getTag("fault") + " " + counter.count())
          .containsExactlyInAnyOrder("wrong 2.0", "missing 1.0", "orphaned 1.0");
    }
  }

  private static ArtistCard card(long artist) {
    return node.silo(Long.class, ArtistCard.class).find(artist).orElseThrow();
  }
}
