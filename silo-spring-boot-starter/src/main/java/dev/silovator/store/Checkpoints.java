package dev.silovator.store;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static java.util.Objects.requireNonNull;

import com.mongodb.ReadConcern;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.FindOneAndUpdateOptions;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.ReturnDocument;
import com.mongodb.client.model.Updates;
import dev.silovator.mysql.Gtids;
import dev.silovator.mysql.Pools;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads the one {@link Checkpoint}, and starts a new epoch when it can no longer be followed. */
public final class Checkpoints {
  private static final Logger log = LoggerFactory.getLogger(Checkpoints.class);
  static final Bson ONE = eq("_id", "checkpoint");
  private static final SecureRandom RANDOM = new SecureRandom();

  private final MongoCollection<Document> records;
  private final MongoCollection<Document> impatient;

  /** Reads only what a failover cannot roll back. */
  private final MongoCollection<Document> majorityCommitted;

  private final Pools pools;
  private final AtomicReference<@Nullable Checkpoint> latest = new AtomicReference<>();

  public Checkpoints(Store store, Pools pools) {
    this.records = store.state("checkpoint");
    this.impatient = records.withTimeout(store.readerTimeout().toMillis(), TimeUnit.MILLISECONDS);
    this.majorityCommitted = impatient.withReadConcern(ReadConcern.MAJORITY);
    this.pools = pools;
  }

  /** Returns the checkpoint that this process last read, or null. */
  public @Nullable Checkpoint latest() {
    return latest.get();
  }

  /** Reads the checkpoint, after creating it, or starting a new epoch, if there is cause. */
  public Checkpoint current() {
    Checkpoint earlier = latest.get();
    Checkpoint record = read(majorityCommitted);
    if (earlier != null && (record == null || isBefore(record, earlier))) {
      // A new primary has all that a majority acknowledged, but learns that only after a moment.
      Checkpoint local = read(impatient);
      record = local != null && !isBefore(local, earlier) ? earlier : local;
    }
    if (record == null) {
      record = create();
    } else if (earlier != null && isBefore(record, earlier)) {
      record = renew(record.epoch(), "MongoDB has gone back to an older copy");
    } else if (!Gtids.executed(pools.jdbc()).contains(Gtids.parse(record.gtids()))) {
      record =
          renew(record.epoch(), "MySQL lacks transactions that were matched, as after a restore");
    }
    return remember(record);
  }

  /**
   * Ends an epoch, unless somebody has already. Every document becomes a miss until it is rebuilt.
   */
  public Checkpoint renew(long epoch, String reason) {
    if (records
            .updateOne(and(ONE, eq("epoch", epoch)), new Document("$set", fresh(epoch)))
            .getModifiedCount()
        > 0) {
      log.warn("Starting a new epoch, in which every document is rebuilt: {}.", reason);
    }
    Checkpoint record = read(majorityCommitted);
    return remember(record == null ? create() : record);
  }

  /** Returns for each shape that the matcher follows the position after which it has done so. */
  public Map<Long, Long> shapeStarts(long epoch) {
    Document record =
        records
            .withReadConcern(ReadConcern.MAJORITY)
            .find(and(ONE, eq("epoch", epoch)))
            .projection(Projections.include("shapes"))
            .first();
    Map<Long, Long> starts = new HashMap<>();
    if (record != null) {
      record
          .get("shapes", new Document())
          .forEach((id, position) -> starts.put(Long.valueOf(id), (Long) position));
    }
    return starts;
  }

  /** Returns a time, by MySQL's clock, by which every matched transaction had been committed. */
  public Instant committedBy() {
    Document record = records.find(ONE).projection(Projections.include("committedBy")).first();
    // To the millisecond, and so rounded up.
    return record == null ? Instant.MAX : Instant.ofEpochMilli(record.getLong("committedBy") + 1);
  }

  /** Makes this process the matcher of an epoch, and fences off the one before. */
  public Term takeOver(long epoch) {
    Document record =
        records.findOneAndUpdate(
            and(ONE, eq("epoch", epoch)),
            Updates.inc("term", 1L),
            new FindOneAndUpdateOptions().returnDocument(ReturnDocument.AFTER));
    if (record == null) {
      throw new Term.Ended();
    }
    return new Term(
        records,
        remember(Checkpoint.from(record)),
        record.getList("attended", String.class, List.of()));
  }

  /** Sends every instance's reads of a silo to the model, or back to the documents. */
  public void bypass(String silo, boolean bypassed) {
    current();
    records.updateOne(
        ONE, bypassed ? Updates.addToSet("bypassed", silo) : Updates.pull("bypassed", silo));
  }

  private static @Nullable Checkpoint read(MongoCollection<Document> collection) {
    Document record =
        collection.find(ONE).projection(Projections.exclude("shapes", "attended")).first();
    return record == null ? null : Checkpoint.from(record);
  }

  private Checkpoint create() {
    FindOneAndUpdateOptions upsert =
        new FindOneAndUpdateOptions().upsert(true).returnDocument(ReturnDocument.AFTER);
    return Checkpoint.from(
        requireNonNull(
            records.findOneAndUpdate(ONE, new Document("$setOnInsert", fresh(0)), upsert)));
  }

  private Document fresh(long ended) {
    Checkpoint seen = latest.get();
    Gtids executed = Gtids.executed(pools.jdbc());
    byte[] secret = new byte[32];
    RANDOM.nextBytes(secret);
    return new Document(
            "epoch",
            Math.max(
                System.currentTimeMillis(), Math.max(ended, seen == null ? 0 : seen.epoch()) + 1))
        .append("secret", Base64.getEncoder().encodeToString(secret))
        .append("gtids", executed.toString())
        .append("matched", executed.position())
        .append("settled", executed.position())
        .append(
            "committedBy",
            pools.jdbc().queryForObject("select floor(unix_timestamp(now(3)) * 1000)", Long.class))
        .append("offset", -1L)
        .append("schemaAt", executed.position())
        .append("shapes", new Document())
        .append("attended", List.of());
  }

  private Checkpoint remember(Checkpoint record) {
    latest.updateAndGet(known -> known == null || !isBefore(record, known) ? record : known);
    return record;
  }

  private static boolean isBefore(Checkpoint one, Checkpoint other) {
    return one.epoch() != other.epoch()
        ? one.epoch() < other.epoch()
        : one.matched() < other.matched();
  }
}
