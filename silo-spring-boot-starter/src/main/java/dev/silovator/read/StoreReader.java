package dev.silovator.read;

import com.mongodb.MongoException;
import dev.silovator.definition.Definition;
import dev.silovator.store.Documents;
import dev.silovator.store.Store;
import dev.silovator.store.Stored;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads documents from MongoDB for callers that missed the memory tier. */
final class StoreReader {
  private static final Logger log = LoggerFactory.getLogger(StoreReader.class);

  /**
   * Further readers queue here and not in the driver's pool, where a burst of them would time out
   * the checkpoint's poll and pass for an outage.
   */
  private static final int MAX_CONCURRENT_READS = 32;

  private final Store store;
  private final Freshness freshness;
  private final ReadProblems problems;
  private final Duration timeout;
  private final Semaphore permits = new Semaphore(MAX_CONCURRENT_READS);

  StoreReader(Store store, Freshness freshness, ReadProblems problems, Duration timeout) {
    this.problems = problems;
    this.store = store;
    this.freshness = freshness;
    this.timeout = timeout;
  }

  /** Returns the documents by id, or null if MongoDB does not answer within the timeout. */
  @Nullable Map<String, Stored> readDocuments(Definition silo, List<String> ids) {
    try {
      if (!permits.tryAcquire(timeout.toNanos(), TimeUnit.NANOSECONDS)) {
        return null;
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      return null;
    }
    try {
      if (!freshness.view().storeUp()) {
        return null;
      }
      Documents documents = store.documents(silo.name());
      Map<String, Stored> found = documents.read(ids);
      if (silo.onDemand()) {
        extendIdleDeadline(documents, found, silo.timing().idle().toMillis());
      }
      return found;
    } catch (MongoException e) {
      problems.recordStoreFailure("Reading documents of " + silo.name(), e);
      log.debug("Could not read {}", silo.name(), e);
      return null;
    } finally {
      permits.release();
    }
  }

  private static void extendIdleDeadline(
      Documents documents, Map<String, Stored> found, long idleMillis) {
    // A quarter more, since reads from memory come here only that often.
    long dropAt = System.currentTimeMillis() + idleMillis + idleMillis / 4;
    List<String> expiringIds =
        found.values().stream()
            .filter(document -> document.dropAt() < dropAt - idleMillis / 8)
            .map(Stored::id)
            .toList();
    if (!expiringIds.isEmpty()) {
      documents.keepUntil(expiringIds, dropAt);
    }
  }
}
