package dev.silovator.worker.job;

import dev.silovator.definition.Definition;
import java.util.ArrayList;
import java.util.List;

/**
 * One pass of a job over the keys of one silo.
 *
 * @param step where the keys come from and what is done with them
 * @param silo the silo's name
 * @param version the version that a worker must know to take part
 */
record Phase(Step step, String silo, String version) {

  enum Step {
    BUILD_ROOTS,
    /** Every stored key, for an on-demand silo; for another, those without a root. */
    BUILD_STORED,
    BUILD_MISSING,
    DROP_OTHER_EPOCHS,
    /** Reads the stream once for all the job's silos. */
    READ_EVENTS,
    BUILD_REACHED,
    /** What a replay's events could not reach. */
    COMPLETE_ROOTS,
    COMPLETE_STORED,
    AUDIT_ROOTS,
    AUDIT_STORED,
    AUDIT_SAMPLE
  }

  static List<Phase> plan(Job.Kind kind, List<Definition> silos) {
    List<Phase> phases = new ArrayList<>();
    for (Definition silo : silos) {
      for (Step step : steps(kind)) {
        boolean listsRoots =
            step == Step.BUILD_ROOTS
                || step == Step.BUILD_MISSING
                || step == Step.COMPLETE_ROOTS
                || step == Step.AUDIT_ROOTS;
        if (step == Step.READ_EVENTS ? phases.isEmpty() : !(listsRoots && silo.onDemand())) {
          phases.add(new Phase(step, silo.name(), silo.version()));
        }
      }
    }
    return phases;
  }

  private static List<Step> steps(Job.Kind kind) {
    return switch (kind) {
      case REBUILD -> List.of(Step.BUILD_ROOTS, Step.BUILD_STORED);
      case FILL -> List.of(Step.BUILD_MISSING, Step.DROP_OTHER_EPOCHS);
      case REPLAY ->
          List.of(Step.READ_EVENTS, Step.BUILD_REACHED, Step.COMPLETE_ROOTS, Step.COMPLETE_STORED);
      case AUDIT, AUDITOR -> List.of(Step.AUDIT_ROOTS, Step.AUDIT_STORED);
      case SAMPLE -> List.of(Step.AUDIT_SAMPLE);
    };
  }

  String versionedName() {
    return Definition.versionedName(silo, version);
  }
}
