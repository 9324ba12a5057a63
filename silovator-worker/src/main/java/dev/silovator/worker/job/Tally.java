package dev.silovator.worker.job;

import dev.silovator.worker.regenerate.Generator;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** What one piece of a job found, to be added to the job's record. */
final class Tally {
  final Map<Job.Count, Long> counts = new EnumMap<>(Job.Count.class);
  final List<Job.Finding> findings = new ArrayList<>();
  final List<String> notes = new ArrayList<>();

  /** Keys gone through, and keys found that the job's total did not yet hold. */
  long done;

  long discovered;

  /** Set where a replay's events begin later than was asked for. */
  boolean incomplete;

  void add(Job.Count count, long more) {
    if (more != 0) {
      counts.merge(count, more, Long::sum);
    }
  }

  void add(Generator.Outcome outcome, Job.Count generated) {
    add(generated, outcome.generated());
    add(Job.Count.REMOVED, outcome.removed());
    add(Job.Count.FAILED, outcome.failed());
  }
}
