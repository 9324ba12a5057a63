package dev.silovator.store;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.in;
import static dev.silovator.store.Expressions.time;

import com.mongodb.MongoBulkWriteException;
import com.mongodb.client.FindIterable;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.BulkWriteOptions;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.InsertManyOptions;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.Updates;
import com.mongodb.client.model.WriteModel;
import com.mongodb.connection.ClusterType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.codecs.configuration.CodecRegistries;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/** One silo's collection, as readers and builders use it. */
public final class Documents {
  static final UpdateOptions UPSERT = new UpdateOptions().upsert(true);

  /** Spares MongoDB a trial of each index that a filter on ids and other fields could use. */
  static final UpdateOptions BY_ID = new UpdateOptions().hintString("_id_");

  static final BulkWriteOptions UNORDERED = new BulkWriteOptions().ordered(false);
  static final Bson HEADER = Projections.exclude("fields", "cause", "error");

  private final MongoCollection<Stored> collection;
  private final MongoCollection<Stored> impatient;
  private final Supplier<ClusterType> cluster;

  Documents(
      MongoCollection<BsonDocument> raw, Duration readerTimeout, Supplier<ClusterType> cluster) {
    this.cluster = cluster;
    this.collection =
        raw.withDocumentClass(Stored.class)
            .withCodecRegistry(
                CodecRegistries.fromRegistries(
                    CodecRegistries.fromCodecs(new StoredDecoder()), raw.getCodecRegistry()));
    this.impatient = collection.withTimeout(readerTimeout.toMillis(), TimeUnit.MILLISECONDS);
  }

  /** Returns the filter for the ids of one version, which the {@code _id} index serves. */
  public static Bson ofVersion(String version) {
    return and(Filters.gte("_id", version + ":"), Filters.lt("_id", version + ";"));
  }

  /** Returns the matcher's side of the collection. */
  public Marks marks() {
    return new Marks(collection);
  }

  /** Returns the side of the collection that says what to build when. */
  public Backlog backlog() {
    return new Backlog(collection, cluster.get() != ClusterType.STANDALONE);
  }

  /** Returns the documents that exist, by id, in one query that gives up quickly. */
  public Map<String, Stored> read(List<String> ids) {
    return byId(
        ids.size() == 1
            ? impatient.find(new BsonDocument("_id", new BsonString(ids.get(0)))).limit(1)
            : impatient.find(in("_id", ids)).batchSize(ids.size() + 1));
  }

  /** Returns the documents that exist, by id, without their values. */
  public Map<String, Stored> headers(List<String> ids) {
    return byId(collection.find(in("_id", ids)).projection(HEADER).batchSize(ids.size() + 1));
  }

  /**
   * Writes or removes each document, unless the store holds a newer one. The shapes among the tags
   * must be in the store already.
   */
  public void write(long epoch, List<Draft> drafts, boolean forReader) {
    List<WriteModel<Stored>> writes =
        drafts.stream().flatMap(draft -> DraftWrites.whateverIsThere(epoch, draft)).toList();
    if (!writes.isEmpty()) {
      (forReader ? impatient : collection).bulkWrite(writes, UNORDERED);
    }
  }

  /**
   * Does what {@link #write} does, several times faster where the same documents still exist.
   *
   * @param existing the ids that had documents before the builds
   * @param cause the change behind the builds, where no mark has recorded it
   */
  public void writeOver(
      long epoch, List<Draft> drafts, Set<String> existing, @Nullable String cause) {
    List<Draft> rest = new ArrayList<>();
    List<Draft> absent = new ArrayList<>();
    List<Draft> present = new ArrayList<>();
    for (Draft draft : drafts) {
      (draft.fields() == null ? rest : existing.contains(draft.id()) ? present : absent).add(draft);
    }
    if (!absent.isEmpty()) {
      rest.addAll(insert(epoch, absent));
    }
    if (!present.isEmpty() && !update(epoch, present, cause)) {
      rest.addAll(present);
    }
    write(epoch, rest, false);
  }

  /** Returns the next keys of a version that have documents, in order. */
  public List<String> keys(String version, @Nullable String after, int limit) {
    Bson range =
        after == null
            ? ofVersion(version)
            : and(ofVersion(version), Filters.gt("_id", version + ":" + after));
    return collection
        .find(range)
        .sort(Sorts.ascending("_id"))
        .projection(Projections.include("_id"))
        .limit(limit)
        .batchSize(limit)
        .map(Stored::key)
        .into(new ArrayList<>());
  }

  /** Returns the versions that have documents, with one look at the index for each. */
  public List<String> versions() {
    List<String> versions = new ArrayList<>();
    String from = "";
    while (true) {
      Stored next =
          collection
              .find(Filters.gte("_id", from))
              .sort(Sorts.ascending("_id"))
              .projection(Projections.include("_id"))
              .first();
      if (next == null || next.version().isEmpty()) {
        return versions;
      }
      versions.add(next.version());
      from = next.version() + ";";
    }
  }

  /** Returns the keys of some documents of a version, chosen at random. */
  public List<String> sampleKeys(String version, int size) {
    return collection
        .aggregate(
            List.of(
                Aggregates.sample(2 * size),
                Aggregates.match(ofVersion(version)),
                Aggregates.limit(size),
                Aggregates.project(Projections.include("_id"))))
        .map(Stored::key)
        .into(new LinkedHashSet<>())
        .stream()
        .toList();
  }

  /** Returns the documents that exist, by id, for a caller who can wait. */
  public Map<String, Stored> load(List<String> ids) {
    return byId(collection.find(in("_id", ids)));
  }

  /** Drops documents whatever they hold, which is always safe. */
  public void drop(Collection<String> ids) {
    collection.deleteMany(in("_id", ids));
  }

  /** Keeps on-demand documents that were read from being dropped as idle. */
  public void keepUntil(Collection<String> ids, long dropAt) {
    impatient.updateMany(in("_id", ids), Updates.max("dropAt", time(dropAt)));
  }

  /** Returns the drafts that found a document in their place. */
  private List<Draft> insert(long epoch, List<Draft> drafts) {
    try {
      collection
          .withDocumentClass(BsonDocument.class)
          .insertMany(
              drafts.stream().map(draft -> DraftWrites.first(epoch, draft)).toList(),
              new InsertManyOptions().ordered(false));
      return List.of();
    } catch (MongoBulkWriteException e) {
      return e.getWriteErrors().stream().map(error -> drafts.get(error.getIndex())).toList();
    }
  }

  /** Returns false if a document is gone, or is so damaged that it held up those after it. */
  private boolean update(long epoch, List<Draft> drafts, @Nullable String cause) {
    // On shards, an update of many documents would keep ranges from moving.
    int most = cluster.get() == ClusterType.SHARDED ? 1 : drafts.size();
    try {
      return collection
              .bulkWrite(DraftWrites.together(epoch, drafts, most, cause), UNORDERED)
              .getMatchedCount()
          == drafts.size();
    } catch (MongoBulkWriteException e) {
      return false;
    }
  }

  private static Map<String, Stored> byId(FindIterable<Stored> found) {
    Map<String, Stored> documents = new HashMap<>();
    found.forEach(document -> documents.put(document.id(), document));
    return documents;
  }
}
