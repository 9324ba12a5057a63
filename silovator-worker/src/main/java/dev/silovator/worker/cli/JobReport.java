package dev.silovator.worker.cli;

import static java.util.stream.Collectors.joining;

import dev.silovator.worker.job.Job;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A job's findings, notes and counts, as text. */
final class JobReport {
  private JobReport() {}

  static List<String> lines(Job job) {
    List<String> lines = new ArrayList<>();
    for (Job.Finding finding : job.findings()) {
      lines.add(finding.fault() + " " + finding.silo() + "/" + finding.key());
      finding.details().forEach(detail -> lines.add("    " + detail));
    }
    if (!job.findings().isEmpty() && job.faults() > job.findings().size()) {
      lines.add("... and " + Text.number(job.faults() - job.findings().size()) + " more.");
    }
    lines.addAll(job.notes());
    Instant endedAt = job.endedAt();
    lines.add(
        (endedAt == null
            ? JobsCommand.describe(job)
            : "The %s %s is %s, after %s."
                .formatted(
                    job.kind().label(),
                    job.id(),
                    job.state().label(),
                    Text.time(Duration.between(job.startedAt(), endedAt).toMillis()))));
    lines.add(counts(job) + ".");
    if (job.count(Job.Count.UNVERIFIED) > 0) {
      lines.add(
          "The pipeline is stalled, so some differences may be changes on their way. See `status`.");
    }
    if (job.kind().builds() && job.count(Job.Count.FAILED) > 0) {
      lines.add("`failed` lists the documents that could not be built.");
    }
    return lines;
  }

  private static String counts(Job job) {
    Set<Job.Count> always =
        switch (job.kind()) {
          case REBUILD, FILL -> Set.of(Job.Count.GENERATED, Job.Count.REMOVED);
          case REPLAY ->
              Set.of(Job.Count.EVENTS, Job.Count.GENERATED, Job.Count.REMOVED, Job.Count.COMPLETED);
          case AUDIT, AUDITOR, SAMPLE ->
              Set.of(Job.Count.AGREED, Job.Count.WRONG, Job.Count.MISSING, Job.Count.ORPHANED);
        };
    return Stream.of(Job.Count.values())
        .filter(count -> always.contains(count) || job.count(count) > 0)
        .map(count ->
            Text.number(job.count(count))
                + " "
                + switch (count) {
                  case EVENTS -> "events read";
                  case COMPLETED -> "completed from the model";
                  case CHANGING -> "changing too fast to compare";
                  default -> count.label();
                })
        .collect(joining(", "));
  }
}
