package dev.silovator.worker.status;

import dev.silovator.worker.job.Job;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The whole pipeline at one moment. Figures that a server could not give are 0 or empty.
 *
 * @param stages in the order in which a fault of one explains those after it
 * @param epoch the epoch in which the positions count
 * @param executed MySQL's position
 * @param matched the position that the matcher has reached
 * @param settled the position up to which every changed document is marked
 * @param apps how many processes are running that are no workers
 * @param workers how many workers are running
 * @param silos the silos that the answering worker knows
 * @param jobs the jobs that are running or paused
 * @param malformed how many messages were set aside
 * @param problems each interrupted loop of any process, with its cause
 */
public record Status(
    List<Stage> stages,
    long epoch,
    long executed,
    long matched,
    long settled,
    int apps,
    int workers,
    List<OfSilo> silos,
    List<Job> jobs,
    long malformed,
    Map<String, String> problems) {

  /**
   * One step on the way from a commit to a document.
   *
   * @param name mysql, mongodb, broker, publisher, matcher or regenerators
   * @param state ok, stalled, or unknown where an earlier stage hides it
   * @param problem why it is stalled, or null
   */
  public record Stage(String name, String state, @Nullable String problem) {
    static Stage of(String name, @Nullable String problem) {
      return new Stage(name, problem == null ? "ok" : "stalled", problem);
    }

    static Stage unknown(String name) {
      return new Stage(name, "unknown", null);
    }
  }

  /**
   * One silo. Reads and builds are totals of the processes that are running.
   *
   * @param name its collection
   * @param version the version that the answering worker builds
   * @param on false if reads are sent to the model
   * @param documents how many it holds, of all versions
   * @param bytes their size before compression
   * @param dirty how many wait for a build after a change
   * @param failing how many failed their last build, parked ones included
   * @param parked how many have run out of attempts
   * @param lagMillis the age of the oldest change that is not yet built
   * @param reads reads that were not sent to the model on purpose
   * @param hits those that memory or the store answered
   * @param builds documents that workers built
   * @param coarse how many of its queries depend on a whole table
   */
  public record OfSilo(
      String name,
      String version,
      boolean on,
      long documents,
      long bytes,
      long dirty,
      long failing,
      long parked,
      long lagMillis,
      long reads,
      long hits,
      long builds,
      long coarse) {}

  /** Returns the first stage that is stalled. */
  public Optional<Stage> stalled() {
    return stages.stream().filter(stage -> stage.problem() != null).findFirst();
  }

  public long parked() {
    return silos.stream().mapToLong(OfSilo::parked).sum();
  }
}
