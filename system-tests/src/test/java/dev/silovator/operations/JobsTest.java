package dev.silovator.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.mongodb.client.model.Filters;
import dev.silovator.gigs.ArtistCard;
import dev.silovator.gigs.Gigs;
import dev.silovator.harness.Deployment;
import dev.silovator.harness.Gates;
import dev.silovator.harness.Node;
import dev.silovator.worker.job.Job;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Rebuilds and replays, on two workers. */
class JobsTest {
  private static final String CARDS = ArtistCard.SILO;
  private static final int ARTISTS = 520;
  private static Deployment on;
  private static Node first;
  private static Node second;
  private static Operator operator;

  @BeforeAll
  static void start() {
    on = Gigs.deploy();
    // Before the first event, so that no replay reaches them.
    Damage.addArtists(on, ARTISTS);
    first = on.both(Operator.serving("silo.release=1", "silo.worker.job-threads=1"));
    second = on.worker("silo.release=1", "silo.worker.job-threads=1");
    operator = Operator.of(first);
    operator.drain();
  }

  @AfterAll
  static void stop() {
    on.close();
  }

  @AfterEach
  void silosAgreeWithTheModel() {
    Stream.of(first, second).forEach(worker -> worker.bean(Gates.class).clear());
    first.tester().assertAgreesWithModel();
  }

  @Test
  void twoWorkersShareARebuildAndCountEachDocumentOnce() {
    CyclicBarrier together = new CyclicBarrier(2);
    for (Node worker : List.of(first, second)) {
      for (long artist : List.of(2L, 300L)) {
        worker
            .bean(Gates.class)
            .onEach(
                artist,
                () ->
                    Assertions.assertThatNoException()
                        .isThrownBy(() -> together.await(20, TimeUnit.SECONDS)));
      }
    }
    Damage.orphan(on, 1, 99_999);

    Job job = operator.job(0, "rebuild " + CARDS);

    assertThat(job.counts()).isEqualTo(Map.of("generated", artists(), "removed", 1L));
  }

  @Test
  void aRebuildFromNothingBuildsEveryDocument() {
    on.store().getCollection(CARDS).deleteMany(Filters.empty());

    assertThat(operator.job(0, "rebuild " + CARDS).counts())
        .isEqualTo(Map.of("generated", artists()));
  }

  @Test
  void aJobIsThrottledPausedResumedAndCancelled() {
    Job job = operator.job(0, "rebuild --detach --rate 40 " + CARDS);
    await().until(() -> operator.show(job).done() >= 40);
    long done = operator.job(0, "jobs pause " + job.id()).done();
    long millis = Duration.between(job.startedAt(), Instant.now()).toMillis();
    assertThat(done).isLessThanOrEqualTo(20 + 40 * millis / 1000);

    // The chunks that are out are finished, and no other is begun.
    await().during(Duration.ofMillis(1600)).until(() -> operator.show(job).done() <= done + 40);
    assertThat(operator.run(1, "status --wait 0").err()).contains(job.id() + " is paused");

    assertThat(operator.job(0, "jobs throttle " + job.id() + " 60").rate()).isEqualTo(60);
    operator.run(0, "jobs resume " + job.id());
    await().until(() -> operator.show(job).done() > done + 40);
    Job cancelled = operator.job(0, "jobs cancel " + job.id());
    assertThat(cancelled.state()).isEqualTo(Job.State.CANCELLED);
    assertThat(cancelled.done()).isLessThan(ARTISTS);
    assertThat(operator.run(2, "jobs resume " + job.id()).err()).contains("cancelled already");
  }

  @Test
  void liveChangesOvertakeARebuildAndSurviveItsLateWrites() {
    Gates.Gate gate = new Gates.Gate();
    Stream.of(first, second).forEach(worker -> worker.bean(Gates.class).onEach(20L, gate::stop));
    Job job = operator.job(0, "rebuild --detach " + CARDS);
    gate.awaitReached();

    Gigs.rename(on, 10, "Renamed");
    on.sql().update("delete from artist where id = 11");
    long added = Gigs.add(on, "artist", "Added");
    await()
        .until(() ->
            "Renamed".equals(on.stored(CARDS, 10, "name"))
                && on.document(CARDS, 11) == null
                && on.stored(CARDS, added, "name") != null);
    assertThat(operator.show(job).state()).isEqualTo(Job.State.RUNNING);
    gate.open();
    operator.drain();

    assertThat(on.stored(CARDS, 10, "name")).isEqualTo("Renamed");
    assertThat(on.document(CARDS, 11)).isNull();
  }

  @ParameterizedTest
  @ValueSource(strings = {"position", "time"})
  void aReplayMendsWhatItsEventsReachAndNothingElse(String from) {
    Gigs.rename(on, 30, "Before " + from);
    operator.drain();
    String start =
        from.equals("time") ? Instant.now().toString() : Long.toString(on.position() + 1);
    Gigs.rename(on, 31, "After " + from);
    long gone = Gigs.add(on, "artist", "Gone");
    on.sql().update("delete from artist where id = ?", gone);
    operator.drain();
    Damage.tamper(on, 30, "Tampered");
    Damage.tamper(on, 31, "Tampered");
    Damage.orphan(on, 1, gone);

    assertThat(operator.run(0, "replay --from " + start + " " + CARDS).out())
        .contains("3 events read, 1 generated, 1 removed, 0 completed from the model.");

    assertThat(on.stored(CARDS, 31, "name")).isEqualTo("After " + from);
    assertThat(on.stored(CARDS, 30, "name")).isEqualTo("Tampered");
    Damage.tamper(on, 30, "Before " + from);
  }

  @Test
  void aReplayFromBeforeTheStoredEventsSaysSoAndCompletesFromTheModel() {
    Damage.tamper(on, 40, "Tampered");

    Job job = operator.job(0, "replay --from 2001-01-01");

    assertThat(job.notes()).anyMatch(note -> note.contains("The rest is rebuilt from the model"));
    assertThat(on.stored(CARDS, 40, "name")).isEqualTo("Act 40");
  }

  @Test
  void aReplayRestoresAnEmptyStore() {
    on.store().drop();

    operator.run(0, "replay");

    assertThat(on.store().getCollection(CARDS).countDocuments(Filters.exists("fields")))
        .isEqualTo(artists());
  }

  @Test
  void aResetRebuildsInANewEpoch() {
    long epoch = on.document(CARDS, 1).getLong("epoch");

    operator.run(0, "rebuild --reset");

    assertThat(on.store().getCollection(CARDS).countDocuments(Filters.gt("epoch", epoch)))
        .isEqualTo(artists());
  }

  private static long artists() {
    return on.sql().queryForObject("select count(*) from artist", Long.class);
  }
}
