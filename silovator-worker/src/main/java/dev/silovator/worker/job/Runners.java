package dev.silovator.worker.job;

import com.mongodb.MongoException;
import dev.silovator.definition.Definition;
import dev.silovator.definition.Definitions;
import dev.silovator.loop.Loop;
import dev.silovator.loop.Outage;
import dev.silovator.loop.ProblemSource;
import dev.silovator.store.Checkpoints;
import dev.silovator.store.Members;
import dev.silovator.worker.WorkerProperties;
import dev.silovator.worker.regenerate.Regenerators;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** This worker's job threads, and the timer of the routine jobs. */
final class Runners extends Loop {
  private static final Logger log = LoggerFactory.getLogger(Runners.class);
  private static final int TURNS_PER_PRUNING = 10;

  private final Parts parts;
  private final WorkerProperties settings;
  private final Progress progress;
  private final List<Runner> runners = new ArrayList<>();

  private final Set<String> unattended = new HashSet<>();
  private final Outage jobFailures = new Outage("A background job");
  private boolean sampled;
  private long turns;

  /** What runners work with, gathered so that it can be injected as one. */
  record Parts(
      Definitions definitions,
      Checkpoints checkpoints,
      Pruning pruning,
      Members members,
      JobRecords records,
      Routine routine,
      Releases releases,
      Steps steps,
      Replay replay,
      Regenerators regenerators) {}

  Runners(Parts parts, WorkerProperties settings) {
    super("Scheduling jobs");
    this.parts = parts;
    this.settings = settings;
    this.progress = new Progress(parts.records());

    Set<String> listing = ConcurrentHashMap.newKeySet();
    Runnable wakeAll = () -> runners.forEach(Loop::wake);
    for (int i = 0; i < settings.jobThreads(); i++) {
      runners.add(new Runner(parts, progress, listing, wakeAll, settings.auditRate() > 0));
    }
    parts.records().onStart(wakeAll);
  }

  @Override
  public synchronized void start() {
    try {
      // At once, so that whoever waits for this worker to drain finds the job.
      sample();
    } catch (MongoException e) {
      log.debug("The sample waits for MongoDB", e);
    }
    super.start();
    runners.forEach(Loop::start);
  }

  @Override
  public synchronized void stop() {
    runners.forEach(Loop::stop);
    super.stop();
  }

  /** Includes those of the job threads, which are not beans, and of the automatic jobs. */
  @Override
  public Map<String, String> getProblems() {
    Map<String, String> problems = new TreeMap<>(ProblemSource.collectProblems(runners));
    problems.putAll(jobFailures.getProblems());
    problems.putAll(super.getProblems());
    return problems;
  }

  @Override
  protected void turn() throws InterruptedException {
    progress.renewLeases();
    List<Definition> silos = parts.definitions().all();
    parts.routine().fillNew(silos, parts.checkpoints().current().epoch());
    sample();
    if (settings.auditRate() > 0) {
      parts.routine().keepAuditing(silos, settings.auditRate(), settings.auditPause());
    }
    reportFailingJobs();
    parts.releases().followDepartures();
    if (++turns % TURNS_PER_PRUNING == 0) {
      endUnattendedJobs();
    }
    if (turns % TURNS_PER_PRUNING == 0 || settings.pruneAfter().toSeconds() < TURNS_PER_PRUNING) {
      parts.routine().prune(knownVersions());
      // Asked afresh each time, since a new release may start during a long removal.
      while (isRunning() && parts.pruning().removeSome(knownVersions())) {
        progress.renewLeases();
      }
    }
    working();
    pause(Duration.ofSeconds(1));
  }

  private void reportFailingJobs() {
    String failures =
        parts.routine().findFailingJobs().stream()
            .filter(job -> job.kind() != Job.Kind.AUDITOR || settings.auditRate() > 0)
            .map(job -> job.id() + " (" + job.notes().getLast() + ")")
            .collect(Collectors.joining(", "));
    if (failures.isEmpty()) {
      jobFailures.ended();
    } else {
      jobFailures.began(
          failures
              + ". Fix the cause, whose stack trace is in a worker's log; the job is retried.");
    }
  }

  private void sample() {
    if (!sampled) {
      parts.releases().sampleIfNew();
      sampled = true;
    }
  }

  /** On the second sighting, so that a worker that is only restarting keeps its jobs. */
  private void endUnattendedJobs() {
    Set<String> buildable =
        versionsOf(parts.members().alive().stream().filter(Members.Member::worker));
    Set<String> seenBefore = Set.copyOf(unattended);
    unattended.clear();
    List<Ticket> tickets = parts.records().tickets(JobRecords.UNFINISHED);
    for (Ticket ticket : tickets) {
      Phase phase = ticket.phase();
      if (phase != null
          && !buildable.contains(phase.versionedName())
          && unattended.add(ticket.id())
          && seenBefore.contains(ticket.id())) {
        parts.records().abandon(ticket, "No running worker knows " + phase.versionedName() + ".");
      }
    }
    parts
        .replay()
        .forgetAllBut(() ->
            parts.records().tickets(JobRecords.UNFINISHED).stream()
                .map(Ticket::id)
                .collect(Collectors.toSet()));
  }

  private Set<String> knownVersions() {
    return versionsOf(parts.members().recent(settings.pruneAfter()).stream());
  }

  private Set<String> versionsOf(Stream<Members.Member> members) {
    return Stream.concat(
            members.map(Members.Member::silos).flatMap(List::stream),
            parts.definitions().versionedNames().stream())
        .collect(Collectors.toSet());
  }
}
