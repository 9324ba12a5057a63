package dev.silovator.worker.job;

import dev.silovator.definition.Definition;
import dev.silovator.definition.Definitions;
import dev.silovator.loop.Loop;
import dev.silovator.store.Checkpoints;
import dev.silovator.store.HotKeyRepository;
import dev.silovator.worker.WorkerProperties;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Gatherers;

/**
 * Audits and repairs the documents that are being read, ahead of the auditor's pass over all keys
 * and during its pause. The two share {@code silo.worker.audit-rate}.
 */
final class HotKeyAuditor extends Loop {
  private static final Duration POLL_INTERVAL = Duration.ofSeconds(1);

  private final Definitions definitions;
  private final HotKeyRepository hotKeys;
  private final Checkpoints checkpoints;
  private final Routine routine;
  private final Steps steps;
  private final int auditRate;

  HotKeyAuditor(
      Definitions definitions,
      HotKeyRepository hotKeys,
      Checkpoints checkpoints,
      Routine routine,
      Steps steps,
      WorkerProperties settings) {
    super("Auditing frequently read documents");
    this.definitions = definitions;
    this.hotKeys = hotKeys;
    this.checkpoints = checkpoints;
    this.routine = routine;
    this.steps = steps;
    this.auditRate = settings.auditRate();
  }

  @Override
  public boolean isAutoStartup() {
    return auditRate > 0;
  }

  @Override
  protected void turn() throws InterruptedException {
    Set<String> reported = hotKeys.findVersionedNames();
    for (Definition silo : definitions.all()) {
      if (reported.contains(silo.versionedName()) && routine.isAuditable(silo)) {
        auditKeys(silo, hotKeys.removeKeys(silo.versionedName()));
      }
    }
    working();
    pause(POLL_INTERVAL);
  }

  private void auditKeys(Definition silo, List<String> keys) throws InterruptedException {
    for (List<String> chunk : keys.stream().gather(Gatherers.windowFixed(auditRate)).toList()) {
      Duration budget = Duration.ofSeconds(chunk.size()).dividedBy(auditRate);
      routine.postponeAuditorPass(budget);
      steps.auditAndRepair(silo, chunk, checkpoints.current());
      if (!pause(budget)) {
        return;
      }
    }
  }
}
