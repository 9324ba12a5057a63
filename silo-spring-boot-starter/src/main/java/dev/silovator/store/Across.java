package dev.silovator.store;

import static com.mongodb.client.model.Filters.in;

import com.mongodb.MongoNamespace;
import com.mongodb.client.MongoCluster;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.Field;
import com.mongodb.client.model.bulk.ClientBulkWriteOptions;
import com.mongodb.client.model.bulk.ClientNamespacedWriteModel;
import com.mongodb.client.model.bulk.ClientUpdateResult;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.bson.BsonDocument;
import org.bson.RawBsonDocument;
import org.bson.conversions.Bson;

/**
 * The matcher's operations on many silos, each in one round trip. On a busy machine a round trip
 * can wait for milliseconds, and one for each silo would put the matcher seconds behind.
 */
public final class Across {
  /** With so many documents, a silo may have more: mark it through {@link Marks#dirty}. */
  public static final int MOST_DOCUMENTS = Marks.CHUNK;

  /** The most tags for one call, in all. */
  public static final int MOST_TAGS = Marks.TAGS_PER_QUERY;

  private static final StoredDecoder DECODER = new StoredDecoder();
  private static final String SILO = "silo";

  /** Bounds the memory of a search, since a document can have thousands of tags. */
  private static final Field<BsonDocument> FIRST_TAGS =
      new Field<>(
          "deps",
          Expressions.when(
              Expressions.op("isArray", Expressions.field("deps")),
              Expressions.op("slice", Expressions.field("deps"), Expressions.number(256)),
              Expressions.REMOVE));

  private final MongoCluster durable;
  private final MongoDatabase database;

  /**
   * The tags of one silo that a change has reached.
   *
   * @param silo the silo's name
   * @param tags the tags
   * @param change the change
   */
  public record Reached(String silo, Collection<Long> tags, Marks.Change change) {}

  Across(MongoCluster cluster, MongoDatabase database) {
    this.durable = cluster.withWriteConcern(Store.DURABLE);
    this.database = database;
  }

  /**
   * Returns, by silo, the documents that have one of the tags, without their values and with only
   * some of their tags. It asks nothing else of them, so that its time follows what it returns.
   */
  public Map<String, List<Stored>> tagged(List<Reached> reached) {
    Map<String, Bson> filters = new LinkedHashMap<>();
    reached.forEach(each -> filters.put(each.silo(), in("deps", each.tags())));
    return find(filters, MOST_DOCUMENTS);
  }

  /**
   * Rule 3: durably marks what lacks its change, and returns the silos in which anything did. Even
   * where it changes nothing, it returns only once all that it saw is durable. An earlier search
   * cannot stand in for it, since a crash or a failover can take back what that saw.
   */
  public Set<String> dirty(List<Reached> reached) {
    if (reached.isEmpty()) {
      return Set.of();
    }
    Map<Integer, ClientUpdateResult> results =
        durable
            .bulkWrite(
                reached.stream().map(this::sweep).toList(),
                ClientBulkWriteOptions.clientBulkWriteOptions().ordered(false).verboseResults(true))
            .getVerboseResults()
            .orElseThrow()
            .getUpdateResults();
    Set<String> marked = new HashSet<>();
    results.forEach((index, result) -> {
      if (result.getMatchedCount() > 0) {
        marked.add(reached.get(index).silo());
      }
    });
    return Set.copyOf(marked);
  }

  /** Returns the silos that have a document to check, hand out, refresh or drop. */
  public Set<String> wantingCare(Collection<String> silos, Instant clock) {
    Map<String, Bson> filters = new LinkedHashMap<>();
    silos.forEach(silo -> filters.put(silo, Backlog.wantingCare(clock)));
    return find(filters, 1).keySet();
  }

  private ClientNamespacedWriteModel sweep(Reached reached) {
    return ClientNamespacedWriteModel.updateMany(
        new MongoNamespace(database.getName(), reached.silo()),
        Marks.unmarked(reached.tags(), reached.change()),
        Marks.marking(reached.change()));
  }

  private Map<String, List<Stored>> find(Map<String, Bson> filters, int limit) {
    Map<String, List<Stored>> found = new LinkedHashMap<>();
    if (filters.isEmpty()) {
      return found;
    }
    List<Bson> pipeline = new ArrayList<>();
    filters.forEach((silo, filter) -> {
      List<Bson> own =
          List.of(
              Aggregates.match(filter),
              Aggregates.limit(limit),
              Aggregates.project(Documents.HEADER),
              Aggregates.set(new Field<>(SILO, silo), FIRST_TAGS));
      pipeline.addAll(pipeline.isEmpty() ? own : List.of(Aggregates.unionWith(silo, own)));
    });
    database
        .getCollection(filters.keySet().iterator().next(), RawBsonDocument.class)
        .aggregate(pipeline)
        .batchSize(limit * filters.size() + 1)
        .forEach(raw ->
            found
                .computeIfAbsent(raw.getString(SILO).getValue(), silo -> new ArrayList<>())
                .add(raw.decode(DECODER)));
    return found;
  }
}
