package dev.silovator.store;

import com.mongodb.WriteConcern;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.PushOptions;
import com.mongodb.client.model.Updates;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.bson.Document;

/** The keys that are being read and await the auditor, in one bounded record per silo version. */
public final class HotKeyRepository {
  private static final int MAX_KEYS_PER_SILO = 200;

  private final MongoCollection<Document> collection;

  public HotKeyRepository(Store store) {
    this.collection = store.state("hot_keys").withWriteConcern(WriteConcern.W1);
  }

  /** Appends encoded {@code keys}, and drops the oldest if the silo has too many. */
  public void addKeys(String versionedName, List<String> keys) {
    collection.updateOne(
        Filters.eq(versionedName),
        Updates.pushEach("keys", keys, new PushOptions().slice(-MAX_KEYS_PER_SILO)),
        Documents.UPSERT);
  }

  /** Returns the silo versions that have keys. */
  public Set<String> findVersionedNames() {
    return collection.distinct("_id", String.class).into(new HashSet<>());
  }

  /** Removes and returns the keys of a silo version, so that only one worker audits them. */
  public List<String> removeKeys(String versionedName) {
    Document record = collection.findOneAndDelete(Filters.eq(versionedName));
    return record == null
        ? List.of()
        : record.getList("keys", String.class).stream().distinct().toList();
  }
}
