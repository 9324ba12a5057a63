package dev.silovator.store;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Filters.exists;
import static com.mongodb.client.model.Filters.gt;
import static com.mongodb.client.model.Filters.gte;
import static com.mongodb.client.model.Filters.in;
import static com.mongodb.client.model.Filters.lt;
import static com.mongodb.client.model.Filters.lte;
import static com.mongodb.client.model.Filters.not;
import static com.mongodb.client.model.Filters.or;
import static dev.silovator.store.Expressions.enterEpoch;
import static dev.silovator.store.Expressions.field;
import static dev.silovator.store.Expressions.literal;
import static dev.silovator.store.Expressions.number;
import static dev.silovator.store.Expressions.op;
import static dev.silovator.store.Expressions.set;
import static dev.silovator.store.Expressions.time;
import static dev.silovator.store.Expressions.when;

import com.mongodb.CreateIndexCommitQuorum;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.CountOptions;
import com.mongodb.client.model.CreateIndexOptions;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.IndexModel;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.Updates;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.bson.BsonDateTime;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.bson.BsonString;
import org.bson.Document;
import org.bson.conversions.Bson;

/**
 * The documents of one silo that wait for a build. Each has a {@code queueAt}, the time at which to
 * hand it to a regenerator, and keeps it until a write. So a lost hand-over costs only time.
 */
public final class Backlog {
  /**
   * After this many failures a document is parked: it is tried only now and then, or on a change.
   */
  public static final int ATTEMPTS = 5;

  /** Selects the documents whose last build failed. */
  public static final Bson FAILING = gte("attempts", 1);

  private static final Bson PARKED = gte("attempts", ATTEMPTS);
  private static final Duration PARKED_RETRY = Duration.ofMinutes(10);
  private static final int CHUNK = 2000;
  private static final List<IndexModel> INDEXES =
      List.of(
          new IndexModel(Indexes.ascending("deps")),
          partial("checked", eq("checked", false)),
          partial("changedAt", eq("dirty", true)),
          partial("queueAt", exists("queueAt")),
          partial("refreshAt", exists("refreshAt")),
          partial("dropAt", exists("dropAt")),
          partial("attempts", exists("attempts")));

  private final MongoCollection<Stored> collection;
  private final boolean clustered;

  Backlog(MongoCollection<Stored> collection, boolean clustered) {
    this.clustered = clustered;
    this.collection = collection;
  }

  /** Returns whether the collection has its indexes. One without is new, or was dropped. */
  public boolean indexed() {
    return collection
        .listIndexes()
        .map(index -> index.get("key", Document.class).toBsonDocument())
        .into(new ArrayList<>())
        .containsAll(INDEXES.stream().map(index -> index.getKeys().toBsonDocument()).toList());
  }

  public void createIndexes() {
    CreateIndexOptions options = new CreateIndexOptions();
    if (clustered) {
      // By default the build waits for every member, and so for one that is dead.
      options.commitQuorum(CreateIndexCommitQuorum.MAJORITY);
    }
    collection.withTimeout(0, TimeUnit.SECONDS).createIndexes(INDEXES, options);
  }

  /** Returns the documents whose turn has come, the longest waiting first. */
  public List<Stored> ready(int limit) {
    return collection
        .find(lte("queueAt", now()))
        .sort(Sorts.ascending("queueAt"))
        .projection(Projections.include("cost"))
        .limit(limit)
        .batchSize(limit)
        .into(new ArrayList<>());
  }

  /** Keeps documents from being handed out again for a while. */
  public void lease(List<String> ids, Duration duration) {
    collection.updateMany(
        and(in("_id", ids), exists("queueAt")),
        Updates.set("queueAt", time(System.currentTimeMillis() + duration.toMillis())),
        Documents.BY_ID);
  }

  /** Makes leased documents ready again, for when whoever had them may be gone. */
  public void endLeases() {
    collection.updateMany(
        and(gt("queueAt", now()), not(FAILING), not(gt("notBefore", now()))),
        Updates.set("queueAt", now()));
  }

  /** Queues some of the documents that time has changed, and returns whether there were any. */
  public boolean queueDue(Instant clock) {
    Bson due = lte("refreshAt", time(clock.toEpochMilli()));
    List<String> ids = ids(due);
    if (!ids.isEmpty()) {
      collection.updateMany(
          and(in("_id", ids), due),
          Updates.combine(
              Updates.unset("refreshAt"),
              Updates.min("queueAt", now()),
              Updates.set("cause", "the passing of time")));
    }
    return !ids.isEmpty();
  }

  /** Drops some of the on-demand documents that nobody has read for their idle time. */
  public void dropIdle() {
    deleteSome(lte("dropAt", now()));
  }

  /** Deletes up to a chunk of documents, and returns whether there were any. */
  public boolean deleteSome(Bson filter) {
    List<String> ids = ids(filter);
    return !ids.isEmpty()
        && collection.deleteMany(and(in("_id", ids), filter)).getDeletedCount() > 0;
  }

  /** Ends the rest of the slow or lagging documents that lack a position. */
  public void hurry(long position) {
    collection.updateMany(
        and(lacking(position), gt("notBefore", now()), not(FAILING)),
        Updates.combine(Updates.unset("notBefore"), Updates.set("queueAt", now())));
  }

  /** Returns whether a document that is not parked may lack a settled position, or is due. */
  public boolean behind(long position, Instant clock) {
    // In the order in which a document passes through them, so that none slips between two queries.
    return Stream.of(
            and(eq("checked", false), lt("at", position)),
            lte("refreshAt", time(clock.toEpochMilli())),
            and(
                gte("queueAt", time(0)),
                not(PARKED),
                or(lacking(position), Filters.ne("dirty", true))))
        .anyMatch(filter -> collection.countDocuments(filter, new CountOptions().limit(1)) > 0);
  }

  /** Records a failed build, and returns how long until the next attempt. */
  public Duration fail(String id, long epoch, long at, int attempt, String error) {
    Duration delay = attempt >= ATTEMPTS ? PARKED_RETRY : Duration.ofMillis(250L << attempt);
    BsonDateTime later = time(System.currentTimeMillis() + delay.toMillis());
    BsonDocument failure =
        new BsonDocument("attempts", new BsonInt32(attempt))
            .append("error", literal(new BsonString(error)))
            // A change that came during the attempt may be the one that mends it.
            .append(
                "queueAt",
                when(
                    op("gt", field("dirtyAt"), number(at)),
                    time(System.currentTimeMillis() + 500),
                    later));
    collection.updateOne(
        eq("_id", id),
        List.of(enterEpoch(epoch, Marks.placeholder()), set(failure)),
        Documents.UPSERT);
    return delay;
  }

  /** Gives the failing documents a fresh set of attempts, now, and counts them. */
  public long retry() {
    return collection
        .updateMany(
            FAILING, Updates.combine(Updates.unset("attempts"), Updates.set("queueAt", now())))
        .getMatchedCount();
  }

  /** Returns for how long the longest-waiting dirty document that is not failing has been so. */
  public Duration lag() {
    Stored oldest =
        collection
            .find(and(eq("dirty", true), not(FAILING)))
            .sort(Sorts.ascending("changedAt"))
            .projection(Projections.include("changedAt"))
            .first();
    return Duration.ofMillis(
        oldest == null ? 0 : Math.max(0, System.currentTimeMillis() - oldest.changedAt()));
  }

  public long countDirty() {
    return collection.countDocuments(eq("dirty", true));
  }

  public long countFailing() {
    return collection.countDocuments(FAILING);
  }

  public long countParked() {
    return collection.countDocuments(PARKED);
  }

  private List<String> ids(Bson filter) {
    return collection
        .find(filter)
        .projection(Projections.include("_id"))
        .limit(CHUNK)
        .batchSize(CHUNK)
        .map(Stored::id)
        .into(new ArrayList<>());
  }

  static Bson wantingCare(Instant clock) {
    return or(
        eq("checked", false),
        lte("queueAt", now()),
        lte("refreshAt", time(clock.toEpochMilli())),
        lte("dropAt", now()));
  }

  private static Bson lacking(long position) {
    return and(eq("dirty", true), lt("at", position), not(gte("cleanThrough", position)));
  }

  private static BsonDateTime now() {
    return time(System.currentTimeMillis());
  }

  private static IndexModel partial(String field, Bson filter) {
    return new IndexModel(
        Indexes.ascending(field), new IndexOptions().partialFilterExpression(filter));
  }
}
