package dev.silovator.store;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Filters.in;
import static com.mongodb.client.model.Filters.lt;
import static dev.silovator.store.Expressions.REMOVE;
import static dev.silovator.store.Expressions.ROOT;
import static dev.silovator.store.Expressions.enterEpoch;
import static dev.silovator.store.Expressions.field;
import static dev.silovator.store.Expressions.literal;
import static dev.silovator.store.Expressions.number;
import static dev.silovator.store.Expressions.op;
import static dev.silovator.store.Expressions.replaceWith;
import static dev.silovator.store.Expressions.set;
import static dev.silovator.store.Expressions.time;
import static dev.silovator.store.Expressions.when;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoCursor;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.UpdateManyModel;
import com.mongodb.client.model.UpdateOneModel;
import com.mongodb.client.model.Updates;
import com.mongodb.client.model.WriteModel;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.bson.BsonBoolean;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.conversions.Bson;

/** The matcher's writes to one silo: dirty marks, placeholders for new roots, and checks. */
public final class Marks {
  /** Keeps each operation short, so that a timeout means a dead server and not a large silo. */
  static final int CHUNK = 2000;

  /** Keeps a command far below MongoDB's 16 MB. */
  static final int TAGS_PER_QUERY = 50_000;

  private final MongoCollection<Stored> collection;
  private final MongoCollection<Stored> durable;

  /**
   * A change, as it is marked on documents.
   *
   * @param epoch the epoch of its position
   * @param position its position, or that of a later commit
   * @param settled every change up to here has been marked already, so this one is later
   * @param time when it was committed
   * @param cause what changed, for people
   */
  public record Change(long epoch, long position, long settled, Instant time, String cause) {
    /** Returns whether a document neither holds this change nor is marked with it. */
    public boolean isNewTo(Stored document) {
      return document.epoch() == epoch && document.at() < position && document.dirtyAt() < position;
    }
  }

  Marks(MongoCollection<Stored> collection) {

    this.collection = collection;
    this.durable = collection.withWriteConcern(Store.DURABLE);
  }

  /**
   * Does what {@link Across#dirty} does for any number of documents. Returns whether any has a tag.
   */
  public boolean dirty(Collection<Long> tags, Change change) {
    List<Long> all = List.copyOf(tags);
    boolean any = false;
    for (int from = 0; from < all.size(); from += TAGS_PER_QUERY) {
      List<Long> some = all.subList(from, Math.min(all.size(), from + TAGS_PER_QUERY));
      int tagged =
          forEachTagged(
              some,
              change::isNewTo,
              ids -> collection.updateMany(and(in("_id", ids), lacking(change)), marking(change)));
      // This makes it durable. It reads every document again, and so gets time for each.
      durable
          .withTimeout(Store.TIMEOUT.toMillis() + tagged, TimeUnit.MILLISECONDS)
          .updateMany(unmarked(some, change), marking(change));
      any |= tagged > 0;
    }
    return any;
  }

  /**
   * Passes on, in chunks, the ids of the wanted documents that have one of the tags, and counts all
   * that have one. They are chosen here, since MongoDB would be silent while it passed over the
   * others, and look dead. Only their epochs and positions are read.
   */
  public int forEachTagged(
      Collection<Long> tags, Predicate<Stored> wanted, Consumer<List<String>> action) {
    int count = 0;
    List<String> ids = new ArrayList<>();
    try (MongoCursor<Stored> found =
        collection
            .find(in("deps", tags))
            .projection(Projections.include("epoch", "at", "dirtyAt"))
            .batchSize(CHUNK)
            .cursor()) {
      while (found.hasNext()) {
        Stored document = found.next();
        count++;
        if (wanted.test(document)) {
          ids.add(document.id());
        }
        if (ids.size() == CHUNK || (!ids.isEmpty() && !found.hasNext())) {
          action.accept(ids);
          ids = new ArrayList<>();
        }
      }
    }
    return count;
  }

  /** Rule 3: gives each new root an empty dirty document, or marks the one that it has. */
  public void expect(Collection<String> ids, Change change) {
    BsonDocument marked = op("mergeObjects", ROOT, raise(change));
    List<BsonDocument> update =
        List.of(
            enterEpoch(change.epoch(), placeholder()),
            replaceWith(when(op("lt", field("at"), number(change.position())), marked, ROOT)));
    if (!ids.isEmpty()) {
      durable.bulkWrite(
          ids.stream()
              .map(id -> new UpdateOneModel<Stored>(eq("_id", id), update, Documents.UPSERT))
              .toList(),
          Documents.UNORDERED);
    }
  }

  /** Returns some of the documents that await a check, without their values. */
  public List<Stored> unchecked(int limit) {
    return collection
        .find(eq("checked", false))
        .projection(Documents.HEADER)
        .limit(limit)
        .batchSize(limit)
        .into(new ArrayList<>());
  }

  /**
   * Rule 4: marks documents as checked. Those that an event passed are made dirty by the change,
   * and those that cannot be compared with events at all are emptied first.
   */
  public void check(List<Stored> clean, List<Stored> passed, List<Stored> unusable, Change change) {
    BsonDocument checked =
        set(new BsonDocument("checked", BsonBoolean.TRUE).append("inserted", REMOVE));
    // Nobody knows which event it was, so the values are vouched for only up to `at`.
    BsonDocument dirty = set(raise(change).append("cleanThrough", number(-1)));
    BsonDocument emptied =
        replaceWith(
            Expressions.empty(field("_id"), change.epoch(), placeholder())
                .append("dropAt", field("dropAt")));
    List<WriteModel<Stored>> writes = new ArrayList<>();
    if (!clean.isEmpty()) {
      // The usual case needs no pipeline, which would cost MongoDB more.
      writes.add(
          new UpdateManyModel<>(
              unlessRewritten(clean),
              Updates.combine(Updates.set("checked", true), Updates.unset("inserted"))));
    }
    if (!passed.isEmpty()) {
      writes.add(new UpdateManyModel<>(unlessRewritten(passed), List.of(checked, dirty)));
    }
    if (!unusable.isEmpty()) {
      writes.add(new UpdateManyModel<>(unlessRewritten(unusable), List.of(emptied, dirty)));
    }
    if (!writes.isEmpty()) {
      collection.bulkWrite(writes, Documents.UNORDERED);
    }
  }

  /** Rule 5: a document written since it was compared has tags that nobody has compared. */
  private static Bson unlessRewritten(List<Stored> compared) {
    // Revisions are random, so one of them cannot turn up on another document of the list.
    return and(
        in("_id", compared.stream().map(Stored::id).toList()),
        in("revision", compared.stream().map(Stored::revision).toList()));
  }

  /** With no tags there is nothing to check, and its first write will gain them all. */
  static BsonDocument placeholder() {
    return new BsonDocument("checked", BsonBoolean.TRUE).append("cleanThrough", number(-1));
  }

  static Bson unmarked(Collection<Long> tags, Change change) {
    return and(in("deps", tags), lacking(change));
  }

  static List<BsonDocument> marking(Change change) {
    return List.of(set(raise(change)));
  }

  private static Bson lacking(Change change) {
    return and(
        eq("epoch", change.epoch()), lt("at", change.position()), lt("dirtyAt", change.position()));
  }

  private static BsonDocument raise(Change change) {
    BsonDocument waiting =
        op(
            "and",
            field("queueAt"),
            op("lt", op("ifNull", field("attempts"), number(0)), number(Backlog.ATTEMPTS)));
    return new BsonDocument("dirtyAt", op("max", field("dirtyAt"), number(change.position())))
        .append("dirty", BsonBoolean.TRUE)
        .append(
            "changedAt",
            when(field("dirty"), field("changedAt"), time(change.time().toEpochMilli())))
        .append(
            "cleanThrough", when(field("dirty"), field("cleanThrough"), number(change.settled())))
        // One that is queued or being built keeps its place, so many changes cost one build.
        .append(
            "queueAt",
            when(
                waiting,
                field("queueAt"),
                op("max", time(System.currentTimeMillis()), field("notBefore"))))
        .append("cause", literal(new BsonString(change.cause())));
  }
}
