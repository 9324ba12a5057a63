package dev.silovator.faults;

import static dev.silovator.faults.Waits.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.silovator.faults.Faults.Fault;
import dev.silovator.faults.Site.Part;
import dev.silovator.mysql.Gtids;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.bson.Document;
import org.junit.jupiter.api.Test;

/**
 * Breaks the real processes in rounds of one to three faults, under writes and reads, and checks
 * the promises after each. {@code -Dfaults} and {@code -Dseed} choose the run, and {@code -Donly}
 * keeps the faults whose names match a pattern.
 */
class FaultsIT {
  private static final int FAULTS = Integer.getInteger("faults", 5);
  private static final long SEED = Long.getLong("seed", 1);
  private static final String ONLY = System.getProperty("only", ".*");

  private final Random random = new Random(SEED);
  private final History history = new History();
  private final List<Fault> deck = new ArrayList<>();
  private final List<Long> recoveries = new ArrayList<>();
  private final List<String> broken = new ArrayList<>();

  @Test
  void thePromisesHoldWhateverBreaks() throws Exception {
    try (Site site = new Site()) {
      site.start(FAULTS > 20);
      try (Traffic traffic = new Traffic(site, history, SEED)) {
        List<Fault> faults =
            new Faults(site, traffic, history)
                .all().stream().filter(fault -> fault.name().matches(ONLY)).toList();
        recover(site);
        check(site, traffic, false);
        for (int done = 0; done < FAULTS; ) {
          List<Fault> round = deal(faults, Math.min(FAULTS - done, 1 + random.nextInt(3)));
          done += round.size();
          Instant began = Instant.now();
          inflict(round);
          Instant ended = Instant.now();
          recoveries.add(recover(site).toMillis());
          check(site, traffic, round.stream().allMatch(FaultsIT::leavesAppsTheirModel));
          System.out.printf(
              "%s %d/%d %s lasted %d ms; moving after %d ms%n",
              began,
              done,
              FAULTS,
              round.stream().map(Fault::name).toList(),
              Duration.between(began, ended).toMillis(),
              recoveries.get(recoveries.size() - 1));
        }
        assertThat(traffic.crashes).isEmpty();
      } finally {
        report();
      }
      assertThat(broken).as("broken promises, with seed %d", SEED).isEmpty();
      assertThat(history.counts)
          .containsKeys("acknowledged API writes", "reads of own writes", "reads from memory");
      for (Service service : site.services()) {
        assertThat(service.log())
            .doesNotContain(
                site.servers.mysql().password(),
                site.servers.mongodb().password(),
                site.servers.rabbitmq().password());
      }
    }
  }

  /** From a shuffled deck, so that every fault comes about equally often. */
  private List<Fault> deal(List<Fault> faults, int most) {
    if (deck.size() < most) {
      List<Fault> more = new ArrayList<>(faults);
      Collections.shuffle(more, random);
      deck.addAll(more);
    }
    List<Fault> round = new ArrayList<>();
    Set<Part> taken = EnumSet.noneOf(Part.class);
    for (Fault fault : deck) {
      if (round.size() < most && Collections.disjoint(taken, fault.parts())) {
        round.add(fault);
        taken.addAll(fault.parts());
      }
    }
    round.forEach(deck::remove);
    return round;
  }

  private void inflict(List<Fault> round) {
    long seed = random.nextLong();
    Waits.together(
        round,
        fault -> {
          Random own = new Random(seed + fault.name().hashCode());
          Waits.lasting(Duration.ofMillis(200 + own.nextInt(1000)));
          fault.action().accept(own);
        });
  }

  /** Times a write to an artist that nobody reads, until it is matched and in its document. */
  private static Duration recover(Site site) {
    Instant began = Instant.now();
    String name = "Probe " + began;
    Waits.result(() -> site.sql.update("update artist set name = ? where id = 1", name));
    long position = Waits.result(() -> Gtids.executed(site.sql).position());
    patiently()
        .alias("the pipeline moves again")
        .until(() ->
            site.checkpoint().getLong("matched") >= position
                && site.store
                        .getCollection("artist_page")
                        .countDocuments(new Document("fields.name", name))
                    == 1);
    return Duration.between(began, Instant.now());
  }

  private void check(Site site, Traffic traffic, boolean available) throws Exception {
    for (Service service : site.services()) {
      assertThat(service.alive()).as(service.name() + " runs").isTrue();
      // Until then its pools may still be reconnecting, which the next round must not be blamed
      // for.
      patiently()
          .alias(service.name() + " reports no problem")
          .until(() ->
              !service.send("GET", "/actuator/health", "").body().matches(".*(DEGRADED|DOWN).*"));
    }
    List<String> found =
        traffic.atRest(() -> {
          List<String> all = history.judge(available);
          if (!Waits.within(Duration.ofMinutes(1), () -> Truth.differences(site).isEmpty())) {
            throw new AssertionError("Converges: " + Truth.differences(site));
          }
          return all;
        });
    found.stream().limit(3).forEach(each -> System.out.println("BROKEN " + each));
    broken.addAll(found);
  }

  private static boolean leavesAppsTheirModel(Fault fault) {
    return Collections.disjoint(fault.parts(), Set.of(Part.MYSQL, Part.APP));
  }

  private void report() {
    List<Long> sorted = recoveries.stream().sorted().toList();
    System.out.printf(
        "Seed %d: %d rounds, %d broken promises, longest lag %d ms, %s%n",
        SEED, sorted.size(), broken.size(), history.longestLag.toMillis(), history.counts);
    if (!sorted.isEmpty()) {
      System.out.printf(
          "Moving again after: median %d ms, longest %d ms, over 10 s in %d rounds%n",
          sorted.get(sorted.size() / 2),
          sorted.get(sorted.size() - 1),
          sorted.stream().filter(millis -> millis > 10_000).count());
    }
  }
}
