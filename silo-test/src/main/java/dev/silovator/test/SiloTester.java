package dev.silovator.test;

import dev.silovator.SiloPosition;
import dev.silovator.build.Builder;
import dev.silovator.build.Built;
import dev.silovator.definition.Definition;
import dev.silovator.definition.Definitions;
import dev.silovator.read.TieredSilos;
import dev.silovator.store.Store;
import dev.silovator.worker.job.Drain;
import dev.silovator.worker.job.Job;
import dev.silovator.worker.job.Jobs;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lets a test wait for the worker, compare silos with the model, and move the clock. */
public final class SiloTester {
  private static final Duration TIMEOUT = Duration.ofSeconds(60);

  private final Parts parts;
  private final MovableClock clock;

  record Parts(
      Definitions definitions,
      Drain drain,
      Jobs jobs,
      Builder builder,
      TieredSilos silos,
      Store store,
      SiloPosition positions) {}

  SiloTester(Parts parts, MovableClock clock) {
    this.parts = parts;
    this.clock = clock;
  }

  /**
   * Waits until every commit so far is in the documents, those of lagging presenters too. Reads on
   * this thread then include those commits.
   */
  public void awaitDrained() {
    long position = parts.positions().current();
    try {
      Optional<String> outstanding = parts.drain().await(TIMEOUT);
      if (outstanding.isPresent()) {
        throw new AssertionError(
            "The silos did not drain within "
                + TIMEOUT.toSeconds()
                + " s: "
                + outstanding.get()
                + ".");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new AssertionError("Interrupted while waiting for the silos to drain.", e);
    }
    parts.positions().readAtLeast(position);
    parts.silos().clearMemory();
  }

  /** Drains, then fails if a document in MongoDB is wrong, missing, orphaned or cannot be built. */
  public void assertAgreesWithModel() {
    awaitDrained();
    String id = parts.jobs().audit(parts.definitions().all(), false, 0).id();
    long deadline = System.nanoTime() + TIMEOUT.toNanos();
    Job audit = parts.jobs().get(id);
    while (!audit.state().ended() && System.nanoTime() - deadline < 0) {
      LockSupport.parkNanos(10_000_000);
      audit = parts.jobs().get(id);
    }
    if (audit.state() != Job.State.DONE || audit.faults() + audit.count(Job.Count.UNVERIFIED) > 0) {
      String findings =
          audit.findings().stream()
              .map(each ->
                  "\n  "
                      + each.silo()
                      + "/"
                      + each.key()
                      + " is "
                      + each.fault()
                      + " "
                      + each.details())
              .collect(Collectors.joining());
      throw new AssertionError(
          "The silos do not agree with the model. The audit is "
              + audit.state().label()
              + ", with "
              + audit.counts()
              + " "
              + audit.notes()
              + findings);
    }
  }

  /**
   * Drains, then fails if a statement behind a document of these silos, or of any if none is named,
   * depends on a whole table. It judges the statements that the first 1,000 stored documents of
   * each silo run, and fails too if one of those cannot be built. It also fails if a named silo has
   * no documents, or if none is named and no silo has any, because it would then check nothing.
   */
  public void assertNoCoarseDependency(String... silos) {
    awaitDrained();
    Set<String> coarse = new TreeSet<>();
    Set<String> emptySilos = new TreeSet<>();
    for (Definition silo :
        silos.length == 0
            ? parts.definitions().all()
            : Stream.of(silos).map(parts.definitions()::get).toList()) {
      emptySilos.add(silo.name());
      List<String> keys = parts.store().documents(silo.name()).keys(silo.version(), null, 1000);
      for (Built built :
          CompletableFuture.supplyAsync(() -> parts.builder().build(silo, keys, 0, null)).join()) {
        if (built instanceof Built.Done done) {
          if (done.draft().fields() != null) {
            emptySilos.remove(silo.name());
          }
          done.dependencies()
              .coarse()
              .forEach(reason -> coarse.add("\n  " + silo.name() + ": " + reason));
        } else if (built instanceof Built.Failed failed) {
          throw new AssertionError(
              "Could not build " + silo.name() + "/" + failed.key(), failed.cause());
        }
      }
    }
    if (!coarse.isEmpty()) {
      throw new AssertionError("Some dependencies are coarse:" + String.join("", coarse));
    }
    if (silos.length > 0
        ? !emptySilos.isEmpty()
        : emptySilos.size() == parts.definitions().all().size()) {
      throw new AssertionError(
          "There are no documents to check in "
              + emptySilos
              + ". Insert a root row first, and read a key of each on-demand silo.");
    }
  }

  /** Moves the application's {@code Clock} and the presenters' time. The clock keeps running. */
  public void advanceClock(Duration duration) {
    clock.advance(duration);
  }

  /** Moves them to an instant. MySQL's own clock stays where it is. */
  public void setClock(Instant instant) {
    clock.advance(Duration.between(clock.instant(), instant));
  }
}
