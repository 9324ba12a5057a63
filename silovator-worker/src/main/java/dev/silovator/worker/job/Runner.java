package dev.silovator.worker.job;

import com.mongodb.MongoException;
import com.rabbitmq.client.ShutdownSignalException;
import dev.silovator.build.ModelUnavailableException;
import dev.silovator.definition.Definition;
import dev.silovator.loop.Loop;
import dev.silovator.loop.Outage;
import java.io.IOException;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One thread that takes chunks of whatever jobs are running. */
final class Runner extends Loop {
  private static final Logger log = LoggerFactory.getLogger(Runner.class);
  private static final Duration IDLE = Duration.ofMillis(500);
  private static final Duration BLOCKED = Duration.ofMillis(20);
  private static final List<Job.Kind> LAST = List.of(Job.Kind.FILL, Job.Kind.AUDITOR);
  private static final int MOST_YIELDS = 25;

  private final Runners.Parts parts;
  private final Progress progress;
  private final boolean audits;

  /** Shared by the runners of a process, so that they do not list the same page. */
  private final Set<String> listing;

  private final Runnable wakeAll;

  Runner(
      Runners.Parts parts,
      Progress progress,
      Set<String> listing,
      Runnable wakeAll,
      boolean audits) {
    super("Running jobs");
    this.parts = parts;
    this.progress = progress;
    this.listing = listing;
    this.wakeAll = wakeAll;
    this.audits = audits;
  }

  @Override
  protected void turn() throws IOException, InterruptedException {
    List<Ticket> tickets = parts.records().tickets(JobRecords.RUNNING);
    Set<String> filling =
        tickets.stream()
            .filter(ticket -> ticket.kind() == Job.Kind.FILL)
            .flatMap(ticket -> ticket.silos().stream())
            .collect(Collectors.toSet());
    Duration wait = IDLE;
    IOException brokerFailure = null;
    // A fill has little left to do after a rebuild. The auditor gets the time that nothing wants.
    for (Ticket ticket :
        tickets.stream()
            .sorted(Comparator.comparingInt(each -> LAST.indexOf(each.kind())))
            .toList()) {
      Phase phase = ticket.phase();
      // An audit would report as missing what a fill is about to build.
      boolean early = !ticket.kind().builds() && phase != null && filling.contains(phase.silo());
      if (early
          || (ticket.kind() == Job.Kind.AUDITOR && !audits)
          || !parts.releases().isMine(ticket.release())) {
        continue;
      }
      try {
        Duration until = attempt(ticket);
        wait = until.compareTo(wait) < 0 ? until : wait;
      } catch (IOException e) {
        // Only replays need the broker, and they must not hold up the other jobs.
        brokerFailure = e;
      } catch (RuntimeException e) {
        if (isOutage(e) || !isRunning()) {
          throw e;
        }
        log.error("The {} {} has failed.", ticket.kind().label(), ticket.id(), e);
        parts.records().fail(ticket, JobRecords.FAILURE_PREFIX + Outage.describe(e));
      }
      if (wait.isZero()) {
        return;
      }
    }
    if (brokerFailure != null) {
      throw brokerFailure;
    }
    working();
    pause(wait);
  }

  /** An outage holds up every job until it is over. Anything else is the fault of one. */
  private static boolean isOutage(RuntimeException failure) {
    return failure instanceof MongoException
        || failure instanceof ModelUnavailableException
        || failure instanceof ShutdownSignalException
        || Outage.ofMySql(failure);
  }

  /** Does one piece of a job if it can, and returns how long to wait before looking again. */
  private Duration attempt(Ticket ticket) throws IOException, InterruptedException {
    Phase phase = ticket.phase();
    if (phase == null) {
      parts.steps().finished(ticket);
      progress.finish(ticket);
      return Duration.ZERO;
    }
    Definition silo = parts.definitions().find(phase.silo());
    if (silo == null || !silo.version().equals(phase.version())) {
      return IDLE;
    }
    long now = parts.records().getClock().getMillis();
    Ticket.Chunk chunk;
    if (ticket.hasExpiredChunk(now)) {
      chunk = progress.reclaim(ticket);
    } else if (ticket.exhausted()) {
      if (ticket.hasChunksOut()) {
        return BLOCKED.multipliedBy(5);
      }
      progress.nextPhase(ticket);
      wakeAll.run();
      return Duration.ZERO;
    } else if (ticket.notBefore() > now) {
      return Duration.ofMillis(ticket.notBefore() - now);
    } else if (listing.add(ticket.id())) {
      try {
        chunk =
            progress.claim(
                ticket,
                parts.steps().next(ticket, phase.step(), silo, parts.checkpoints().current()));
      } finally {
        listing.remove(ticket.id());
      }
      wakeAll.run();
    } else {
      return BLOCKED;
    }
    if (chunk != null && !chunk.keys().isEmpty()) {
      try {
        yieldToLiveChanges();
        progress.complete(
            ticket,
            chunk,
            parts
                .steps()
                .perform(ticket, phase.step(), silo, chunk.keys(), parts.checkpoints().current()));
      } finally {
        progress.release(chunk);
      }
    }
    return Duration.ZERO;
  }

  /** For a while only, or a steady flow of writes would keep a job from ever ending. */
  private void yieldToLiveChanges() throws InterruptedException {
    for (int i = 0; i < MOST_YIELDS && parts.regenerators().busy(); i++) {
      pause(BLOCKED);
    }
  }
}
