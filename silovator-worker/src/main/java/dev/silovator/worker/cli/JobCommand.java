package dev.silovator.worker.cli;

import dev.silovator.worker.job.Job;
import dev.silovator.worker.status.Status;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Starts a job and follows it to its end. Interrupting the command leaves the job running. */
abstract class JobCommand extends Subcommand {
  private static final Duration STALL = Duration.ofSeconds(20);

  @Parameters(arity = "0..1", paramLabel = "SILO", description = "One silo; by default all.")
  @Nullable String silo;

  @Option(names = "--rate", paramLabel = "N", description = "At most this many documents a second.")
  int rate;

  @Option(names = "--detach", description = "Return once the job has started; `jobs` shows it.")
  boolean detach;

  @Command(
      name = "rebuild",
      description =
          "Rebuilds documents from the model and removes orphans, while the site stays up.",
      footer = "%nExits 1 if a document could not be built, or the job did not finish.")
  static final class Rebuild extends JobCommand {
    @Option(
        names = "--reset",
        description =
            "Start a new epoch first: every document of every silo is a miss until it is rebuilt.")
    boolean reset;

    @Override
    Job start(Client worker) {
      return worker.post(Job.class, "rebuild", "silo", silo, "rate", rate, "reset", reset);
    }
  }

  @Command(
      name = "replay",
      description = "Generates or removes every document that the stored events reach.",
      footer = "%nExits 1 if a document could not be built, or the job did not finish.")
  static final class Replay extends JobCommand {
    @Option(
        names = "--from",
        paramLabel = "POSITION|TIME",
        description = "Such as 1200 or 2027-01-31T18:00:00Z; by default the first stored event.")
    @Nullable String from;

    @Override
    Job start(Client worker) {
      return worker.post(Job.class, "replay", "silo", silo, "rate", rate, "from", from);
    }
  }

  @Command(
      name = "audit",
      description = "Compares documents with the model, and prints the fields that differ.",
      footer =
          "%nExits 1 if any was wrong, missing or orphaned, repaired or not, and 2 if it could not tell.")
  static final class Audit extends JobCommand {
    @Option(names = "--repair", description = "Put right what is found.")
    boolean repair;

    @Override
    Job start(Client worker) {
      return worker.post(Job.class, "audit", "silo", silo, "rate", rate, "repair", repair);
    }
  }

  abstract Job start(Client worker);

  @Override
  public Integer call() throws InterruptedException {
    require(
        silo == null || !silo.isEmpty(), "The silo's name is empty; leave it out for all silos.");
    Client worker = worker();
    Job job = start(worker);
    if (detach) {
      print(job, List.of(JobsCommand.describe(job)));
      return 0;
    }
    String obstacle = null;
    try (ProgressBar bar = new ProgressBar(err())) {
      String id = job.id();
      bar.say(
          "Started "
              + job.kind().label()
              + " "
              + id
              + ". It goes on if this command is interrupted; see `jobs`.");
      Consumer<Client.Failure> onAbsence =
          absence -> bar.say(absence.getMessage() + " Waiting for it.");
      for (long pause = 50; !job.state().ended(); pause = Math.min(500, pause + 25)) {
        bar.show(job);
        TimeUnit.MILLISECONDS.sleep(pause);
        job =
            Client.patiently(
                Client.RESTART, onAbsence, () -> worker.get(Job.class, "job", "id", id));
      }
      if (job.state() == Job.State.DONE && job.kind().builds()) {
        obstacle = drain(worker, onAbsence);
      }
    }
    print(job, JobReport.lines(job));
    if (obstacle != null) {
      err()
          .println(
              Text.plain(
                  "The job is done, but later changes are not in the documents: " + obstacle));
    }
    if (job.faults() > 0 || obstacle != null) {
      return 1;
    }
    if (job.state() != Job.State.DONE || job.count(Job.Count.UNVERIFIED) > 0) {
      return job.kind().builds() ? 1 : Cli.UNKNOWN;
    }
    return 0;
  }

  /** Waits for as long as the pipeline moves. Returns what holds it up, or null once drained. */
  private static @Nullable String drain(Client worker, Consumer<Client.Failure> onAbsence)
      throws InterruptedException {
    Draining draining = new Draining(worker, false);
    long movedAt = System.nanoTime();
    while (!Client.patiently(Client.RESTART, onAbsence, () -> draining.step(STALL))) {
      Status status =
          Client.patiently(Client.RESTART, onAbsence, () -> worker.get(Status.class, "status"));
      if (status.stalled().isEmpty()) {
        movedAt = System.nanoTime();
      } else if (System.nanoTime() - movedAt > STALL.toNanos()) {
        return draining.obstacle(status);
      }
    }
    return null;
  }
}
