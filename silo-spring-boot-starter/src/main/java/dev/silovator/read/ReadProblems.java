package dev.silovator.read;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.mongodb.MongoException;
import com.mongodb.MongoNodeIsRecoveringException;
import com.mongodb.MongoNotPrimaryException;
import com.mongodb.MongoServerException;
import dev.silovator.loop.Outage;
import dev.silovator.loop.ProblemSource;
import java.time.Duration;
import java.util.Map;

/** Failures of reads that no caller sees, since it gets a value from another tier or a 503. */
public final class ReadProblems implements ProblemSource {
  /** Only a read shows that a problem has ended, and none may come. */
  private static final Duration EXPIRY = Duration.ofSeconds(30);

  private final Cache<String, Outage> outageBySubject =
      Caffeine.newBuilder().expireAfterWrite(EXPIRY).build();

  private final Freshness freshness;

  public ReadProblems(Freshness freshness) {
    this.freshness = freshness;
  }

  /** Reports an operation that MongoDB rejected. Any other failure is an outage of the store. */
  void recordStoreFailure(String subject, MongoException failure) {
    if (isRejection(failure)) {
      reportProblem(
          subject,
          "MongoDB rejects it: "
              + Outage.describe(failure)
              + ". Readers build from MySQL; check the account's roles, and the collection's validator and indexes.");
    } else {
      freshness.storeFailed();
    }
  }

  void reportProblem(String subject, String description) {
    outageBySubject
        .asMap()
        .compute(subject, (_, outage) -> outage == null ? new Outage(subject) : outage)
        .began(description);
  }

  void clearProblem(String subject) {
    Outage outage = outageBySubject.asMap().remove(subject);
    if (outage != null) {
      outage.ended();
    }
  }

  @Override
  public Map<String, String> getProblems() {
    return ProblemSource.collectProblems(outageBySubject.asMap().values());
  }

  private static boolean isRejection(MongoException failure) {
    return failure instanceof MongoServerException
        && !(failure instanceof MongoNotPrimaryException
            || failure instanceof MongoNodeIsRecoveringException);
  }
}
