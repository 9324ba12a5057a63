package dev.silovator.worker.cli;

import dev.silovator.worker.job.Job;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "jobs",
    description = "Lists rebuilds, replays, audits and fills, or shows or steers one.")
final class JobsCommand extends Subcommand {
  enum Action {
    LIST,
    SHOW,
    PAUSE,
    RESUME,
    CANCEL,
    THROTTLE
  }

  @Parameters(
      index = "0",
      arity = "0..1",
      paramLabel = "ACTION",
      description = "list (the default), show, pause, resume, cancel or throttle.")
  Action action = Action.LIST;

  @Parameters(index = "1", arity = "0..1", paramLabel = "ID", description = "The job.")
  @Nullable String id;

  @Parameters(
      index = "2",
      arity = "0..1",
      paramLabel = "RATE",
      description = "For throttle: documents a second, or 0 for no limit.")
  @Nullable Integer rate;

  @Override
  public Integer call() {
    String name = action.name().toLowerCase(Locale.ROOT);
    require(
        (action == Action.LIST) == (id == null),
        id == null ? name + " needs a job's ID." : "list takes no ID.");
    require(
        (action == Action.THROTTLE) == (rate != null),
        rate == null ? "throttle needs a RATE." : name + " takes no RATE.");
    if (action == Action.LIST) {
      List<Job> jobs = List.of(worker().get(Job[].class, "jobs"));
      print(jobs, jobs.isEmpty() ? List.of("There are no jobs.") : table(jobs));
    } else if (action == Action.SHOW) {
      Job job = worker().get(Job.class, "job", "id", id);
      print(job, JobReport.lines(job));
    } else {
      Job job = worker().post(Job.class, name, "id", id, "rate", rate);
      print(job, List.of(describe(job)));
    }
    return 0;
  }

  static String describe(Job job) {
    return "The %s is %s, at %s of %s%s."
        .formatted(
            job.kind() == Job.Kind.AUDITOR ? job.id() : job.kind().label() + " " + job.id(),
            job.state().label(),
            Text.number(job.done()),
            Text.number(job.total()),
            job.rate() == 0 ? "" : ", limited to " + job.rate() + " a second");
  }

  private static List<String> table(List<Job> jobs) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        List.of("id", "kind", "state", "done", "total", "limit", "faults", "started", "silos"));
    for (Job job : jobs) {
      rows.add(
          List.of(
              job.id(),
              job.kind().label(),
              job.state().label(),
              Text.number(job.done()),
              Text.number(job.total()),
              job.rate() == 0 ? "-" : Text.number(job.rate()),
              Text.number(job.faults()),
              job.startedAt().truncatedTo(ChronoUnit.SECONDS).toString(),
              job.silos().size() == 1
                  ? job.silos().get(0)
                  : Text.count(job.silos().size(), "silo")));
    }
    return Text.table(rows);
  }
}
