package dev.silovator.worker.status;

import dev.silovator.worker.listener.DeadLetter;
import dev.silovator.worker.match.SetAside;
import java.util.List;

/**
 * What could not be processed.
 *
 * @param total how many documents failed their last build
 * @param documents the first hundred of each silo
 * @param malformed the messages that were set aside
 * @param deadLetters the first hundred changes that listeners could not handle
 */
public record Failures(
    long total,
    List<Failure> documents,
    List<SetAside.Malformed> malformed,
    List<DeadLetter> deadLetters) {

  /**
   * A document whose last build failed.
   *
   * @param silo its silo
   * @param key its spelt key
   * @param attempts how many builds have failed in a row
   * @param parked whether it has run out of attempts
   * @param error the last failure
   */
  public record Failure(String silo, String key, int attempts, boolean parked, String error) {}
}
