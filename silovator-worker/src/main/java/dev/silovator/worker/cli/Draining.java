package dev.silovator.worker.cli;

import dev.silovator.worker.job.Drain;
import dev.silovator.worker.status.Status;
import java.time.Duration;

/** One wait for commits to reach the documents. It outlasts restarts of the worker. */
final class Draining {
  private static final long STEP_MILLIS = 2000;

  private final Client worker;
  private final boolean allJobs;
  private Drain.Wait last = new Drain.Wait(0, 0, "the worker has not been asked");

  Draining(Client worker, boolean allJobs) {
    this.worker = worker;
    this.allJobs = allJobs;
  }

  /** Waits for a little of the time that is left, and returns whether all is in the documents. */
  boolean step(Duration left) {
    last =
        worker.get(
            Drain.Wait.class,
            "drain",
            "epoch",
            last.epoch(),
            "position",
            last.position(),
            "jobs",
            allJobs,
            "millis",
            Math.max(0, Math.min(STEP_MILLIS, left.toMillis())));
    return last.outstanding() == null;
  }

  /** Says what is outstanding, and which stage holds it up. */
  String obstacle(Status status) {
    String stage =
        status
            .stalled()
            .map(StatusCommand::describe)
            .orElseGet(() ->
                status.settled() < last.position()
                    ? "The matcher is behind."
                    : status.jobs().stream().anyMatch(job -> job.kind().builds())
                        ? "See the jobs."
                        : "The regenerators are behind.");
    return last.outstanding() + ". " + stage;
  }
}
