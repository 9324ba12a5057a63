package dev.silovator.worker.job;

import com.mongodb.client.model.Filters;
import dev.silovator.broker.Announcer;
import dev.silovator.broker.Notice;
import dev.silovator.build.Keys;
import dev.silovator.definition.Definition;
import dev.silovator.store.Checkpoint;
import dev.silovator.store.Documents;
import dev.silovator.store.Store;
import dev.silovator.worker.regenerate.Generator;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** For each step of a job, where its keys come from and what is done with them. */
final class Steps {
  private static final int KEYS_PER_CHUNK = 250;
  private static final int SAMPLE_SIZE = 100;

  private final Store store;
  private final Keys keys;
  private final Generator generator;
  private final Announcer announcer;
  private final Replay replay;
  private final Auditor auditor;
  private final Releases releases;

  /**
   * The next keys of a phase.
   *
   * @param keys spelt keys; there may be none although more follow
   * @param cursor where to go on from
   * @param last whether the phase has no more
   * @param tally what finding them counted
   */
  record Page(List<String> keys, @Nullable String cursor, boolean last, Tally tally) {

    static Page of(List<String> listed, int limit) {
      return new Page(
          listed,
          listed.isEmpty() ? null : listed.get(listed.size() - 1),
          listed.size() < limit,
          new Tally());
    }

    static Page none(boolean last) {
      return new Page(List.of(), null, last, new Tally());
    }
  }

  Steps(
      Store store,
      Keys keys,
      Generator generator,
      Announcer announcer,
      Replay replay,
      Auditor auditor,
      Releases releases) {
    this.store = store;
    this.keys = keys;
    this.generator = generator;
    this.announcer = announcer;
    this.replay = replay;
    this.auditor = auditor;
    this.releases = releases;
  }

  Page next(Ticket ticket, Phase.Step step, Definition silo, Checkpoint checkpoint)
      throws IOException, InterruptedException {
    // A throttled job takes half a second's keys at a time, so that it is even and stops promptly.
    int limit =
        ticket.rate() == 0
            ? KEYS_PER_CHUNK
            : Math.max(1, Math.min(KEYS_PER_CHUNK, ticket.rate() / 2));
    long position = position(ticket, checkpoint);
    Documents documents = store.documents(silo.name());
    return switch (step) {
      case BUILD_ROOTS, BUILD_MISSING, COMPLETE_ROOTS, AUDIT_ROOTS ->
          Page.of(keys.page(silo, ticket.cursor(), limit, position), limit);
      case BUILD_STORED, AUDIT_STORED ->
          storedApartFromRoots(silo, ticket.cursor(), limit, position);
      case COMPLETE_STORED ->
          ticket.incomplete() || !silo.onDemand()
              ? storedApartFromRoots(silo, ticket.cursor(), limit, position)
              : Page.none(true);
      case DROP_OTHER_EPOCHS ->
          Page.none(
              !documents
                  .backlog()
                  .deleteSome(
                      Filters.and(
                          Documents.ofVersion(silo.version()),
                          Filters.lt("epoch", checkpoint.epoch()))));
      case READ_EVENTS -> replay.read(ticket, checkpoint);
      case BUILD_REACHED -> Page.of(replay.reached(ticket, silo, limit), limit);
      case AUDIT_SAMPLE ->
          Page.of(documents.sampleKeys(silo.version(), SAMPLE_SIZE), Integer.MAX_VALUE);
    };
  }

  Tally perform(
      Ticket ticket, Phase.Step step, Definition silo, List<String> chunk, Checkpoint checkpoint)
      throws InterruptedException {
    Tally tally = new Tally();
    boolean completes = step == Phase.Step.COMPLETE_ROOTS || step == Phase.Step.COMPLETE_STORED;
    tally.done = completes ? 0 : chunk.size();
    long position = position(ticket, checkpoint);
    if (step == Phase.Step.AUDIT_ROOTS
        || step == Phase.Step.AUDIT_STORED
        || step == Phase.Step.AUDIT_SAMPLE) {
      audit(ticket, silo, chunk, checkpoint, tally);
    } else if (step == Phase.Step.BUILD_MISSING
        || (step == Phase.Step.COMPLETE_ROOTS && !ticket.incomplete())) {
      Generator.Outcome outcome =
          generator.generate(
              silo,
              chunk,
              checkpoint,
              position,
              old -> old == null || old.epoch() != checkpoint.epoch());
      tally.add(outcome, completes ? Job.Count.COMPLETED : Job.Count.GENERATED);
    } else {
      tally.add(
          overwrite(silo, chunk, checkpoint, position),
          completes ? Job.Count.COMPLETED : Job.Count.GENERATED);
    }
    if (tally.counts.containsKey(Job.Count.COMPLETED) && !ticket.incomplete()) {
      tally.notes.add(
          "No stored event reaches some missing documents of "
              + silo.name()
              + "; they were completed from the model.");
    }
    return tally;
  }

  /** Compares documents with the model outside any job, and rebuilds those that differ. */
  void auditAndRepair(Definition silo, List<String> chunk, Checkpoint checkpoint)
      throws InterruptedException {
    List<String> faulty = auditor.compare(silo, chunk, checkpoint, Job.Kind.AUDITOR, new Tally());
    if (!faulty.isEmpty()) {
      overwrite(silo, faulty, checkpoint, checkpoint.matched());
    }
  }

  void finished(Ticket ticket) {
    if (ticket.kind() == Job.Kind.REPLAY) {
      replay.forget(ticket.id());
    }
  }

  private void audit(
      Ticket ticket, Definition silo, List<String> chunk, Checkpoint checkpoint, Tally tally)
      throws InterruptedException {
    List<String> faulty = auditor.compare(silo, chunk, checkpoint, ticket.kind(), tally);
    // A sample is taken once, so a difference that a stalled pipeline leaves in doubt counts too.
    if (ticket.kind() == Job.Kind.SAMPLE
        && (!faulty.isEmpty() || tally.counts.containsKey(Job.Count.UNVERIFIED))) {
      tally.notes.add(
          "Documents of "
              + silo.name()
              + " differ from what this release builds, so it is being rebuilt as job "
              + releases.refresh(silo).id()
              + ".");
    } else if (ticket.repair() && !faulty.isEmpty()) {
      tally.add(
          Job.Count.REPAIRED,
          faulty.size()
              - overwrite(silo, faulty, checkpoint, position(ticket, checkpoint)).failed());
    }
  }

  private Generator.Outcome overwrite(
      Definition silo, List<String> chunk, Checkpoint checkpoint, long position) {
    Generator.Outcome outcome =
        generator.generate(
            silo, chunk, checkpoint, position, old -> old != null || !silo.onDemand());
    // No event tells memory of this, and what it holds may be what was just put right.
    announcer.send(new Notice.Evict(silo.name(), chunk));
    return outcome;
  }

  /** The roots have had a pass of their own, unless the silo is on demand. */
  private Page storedApartFromRoots(
      Definition silo, @Nullable String cursor, int limit, long position) {
    int listed = silo.onDemand() ? limit : 4 * KEYS_PER_CHUNK;
    Page page = Page.of(store.documents(silo.name()).keys(silo.version(), cursor, listed), listed);
    if (silo.onDemand() || page.keys().isEmpty()) {
      return page;
    }
    Set<String> roots = new HashSet<>(keys.among(silo, page.keys(), position));
    return new Page(
        page.keys().stream().filter(key -> !roots.contains(key)).toList(),
        page.cursor(),
        page.last(),
        page.tally());
  }

  private static long position(Ticket ticket, Checkpoint checkpoint) {
    return Math.max(
        checkpoint.matched(), ticket.epoch() == checkpoint.epoch() ? ticket.position() : 0);
  }
}
