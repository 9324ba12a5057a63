package dev.silovator.read;

import com.mongodb.MongoException;
import dev.silovator.definition.Definitions;
import dev.silovator.loop.Loop;
import dev.silovator.store.Members;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;

/**
 * Tells the workers that this process runs, which silo versions it reads and what it has counted.
 */
public final class Presence extends Loop {
  private final String id = UUID.randomUUID().toString();
  private final String release;
  private final Members members;
  private final Definitions definitions;
  private final Counts counts;
  private final Supplier<Map<String, String>> problems;
  private volatile boolean worker;

  public Presence(
      String release,
      Members members,
      Definitions definitions,
      Counts counts,
      Supplier<Map<String, String>> problems) {
    super("Reporting to MongoDB");
    this.release = release;
    this.members = members;
    this.definitions = definitions;
    this.counts = counts;
    this.problems = problems;
  }

  /** Says from now on that this process can build its silos' documents. */
  public void asWorker() {
    worker = true;
  }

  public String release() {
    return release;
  }

  /** Reports now, ahead of the next turn. */
  public void report() {
    members.report(
        new Members.Member(
            id, release, worker, definitions.versionedNames(), counts.totals(), problems.get()));
  }

  @Override
  protected void turn() throws InterruptedException {
    report();
    working();
    pause(Duration.ofSeconds(1));
  }

  @Override
  protected void finish() {
    try {
      members.leave(id);
    } catch (MongoException e) {
      // Then its silence says the same in a few seconds.
    }
  }
}
