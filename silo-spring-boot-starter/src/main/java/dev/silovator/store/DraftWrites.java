package dev.silovator.store;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Filters.lte;
import static com.mongodb.client.model.Filters.ne;
import static com.mongodb.client.model.Filters.or;
import static dev.silovator.store.Expressions.REMOVE;
import static dev.silovator.store.Expressions.ROOT;
import static dev.silovator.store.Expressions.enterEpoch;
import static dev.silovator.store.Expressions.field;
import static dev.silovator.store.Expressions.literal;
import static dev.silovator.store.Expressions.number;
import static dev.silovator.store.Expressions.op;
import static dev.silovator.store.Expressions.replaceWith;
import static dev.silovator.store.Expressions.time;
import static dev.silovator.store.Expressions.when;
import static java.util.Objects.requireNonNull;

import com.mongodb.client.model.DeleteOneModel;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.UpdateManyModel;
import com.mongodb.client.model.UpdateOneModel;
import com.mongodb.client.model.Updates;
import com.mongodb.client.model.WriteModel;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.bson.BsonArray;
import org.bson.BsonBoolean;
import org.bson.BsonDateTime;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/** The conditional operations by which a build's result enters the store. */
final class DraftWrites {
  /** Keeps an update of many documents well within the size of a command. */
  private static final int BYTES_PER_UPDATE = 1 << 20;

  private DraftWrites() {}

  /** Returns operations that keep the rules whatever the store holds. */
  static Stream<WriteModel<Stored>> whateverIsThere(long epoch, Draft draft) {
    if (draft.fields() == null) {
      return Stream.of(
          new DeleteOneModel<>(removable(epoch, draft)),
          // A removal that lost leaves a dirty document, which must not wait out its lease.
          new UpdateOneModel<>(
              and(eq("_id", draft.id()), eq("dirty", true)),
              Updates.set("queueAt", time(System.currentTimeMillis()))));
    }
    // A filter on `at` would make a lost comparison a duplicate key, so it is in the update.
    return Stream.of(
        new UpdateOneModel<>(
            eq("_id", draft.id()),
            unlessNewer(epoch, literal(built(draft)), null),
            Documents.UPSERT));
  }

  /** Returns the document to insert where there is none. */
  static BsonDocument first(long epoch, Draft draft) {
    BsonDocument document = Expressions.empty(new BsonString(draft.id()), epoch, unwritten());
    document.putAll(built(draft));
    return document;
  }

  /**
   * Returns updates of documents that exist. MongoDB spends most of an update on its statement, so
   * one statement carries many drafts, and each document picks its own.
   */
  static List<WriteModel<Stored>> together(
      long epoch, List<Draft> drafts, int most, @Nullable String cause) {
    List<WriteModel<Stored>> writes = new ArrayList<>();
    int next = 0;
    while (next < drafts.size()) {
      BsonArray ids = new BsonArray();
      BsonArray built = new BsonArray();
      int bytes = 0;
      do {
        Draft draft = drafts.get(next++);
        ids.add(new BsonString(draft.id()));
        built.add(built(draft));
        bytes += weight(draft);
      } while (next < drafts.size()
          && ids.size() < most
          && bytes + weight(drafts.get(next)) < BYTES_PER_UPDATE);
      BsonDocument own =
          op("arrayElemAt", literal(built), op("indexOfArray", literal(ids), field("_id")));
      writes.add(
          ids.size() == 1
              ? new UpdateOneModel<>(eq("_id", ids.get(0)), unlessNewer(epoch, own, cause))
              : new UpdateManyModel<>(Filters.in("_id", ids), unlessNewer(epoch, own, cause)));
    }
    return writes;
  }

  private static int weight(Draft draft) {
    return draft.size() + 16 * draft.deps().length + 4 * draft.id().length();
  }

  /** Rule 2: a root that came back after the build has marked the document, and keeps it. */
  private static Bson removable(long epoch, Draft draft) {
    return and(
        eq("_id", draft.id()),
        or(ne("epoch", epoch), and(lte("at", draft.at()), lte("dirtyAt", draft.at()))));
  }

  private static BsonDocument unwritten() {
    return new BsonDocument("inserted", BsonBoolean.TRUE)
        .append("checked", BsonBoolean.FALSE)
        .append("dirty", BsonBoolean.FALSE);
  }

  /** Returns the part of a document that its build alone decides. */
  private static BsonDocument built(Draft draft) {
    BsonArray deps = new BsonArray(draft.deps().length);
    for (long tag : draft.deps()) {
      deps.add(number(tag));
    }
    BsonDocument built =
        new BsonDocument("fields", requireNonNull(draft.fields()))
            .append("at", number(draft.at()))
            .append("deps", deps)
            .append("revision", number(ThreadLocalRandom.current().nextLong()))
            .append("cost", number(draft.cost()));
    if (draft.dueAt() != Stored.NEVER) {
      built.append("dueAt", time(draft.dueAt()));
    }
    if (draft.refreshAt() != Stored.NEVER) {
      built.append("refreshAt", time(draft.refreshAt()));
    }
    if (draft.notBefore() != 0) {
      built.append("notBefore", time(draft.notBefore()));
    }
    if (draft.dropAt() != Stored.NEVER) {
      built.append("dropAt", time(draft.dropAt()));
    }
    return built;
  }

  /** The expression gives the result of {@link #built}. */
  private static List<BsonDocument> unlessNewer(
      long epoch, BsonDocument built, @Nullable String cause) {
    BsonDocument stillDirty = op("gt", field("dirtyAt"), ofBuild("at"));
    // Rule 4: an event for a tag that the document did not yet have may have gone by unmarked.
    BsonDocument stillChecked =
        op(
            "and",
            field("checked"),
            op("setIsSubset", ofBuild("deps"), op("ifNull", field("deps"), new BsonArray())));
    BsonDateTime now = time(System.currentTimeMillis());
    BsonDocument began = op("subtract", now, op("divide", ofBuild("cost"), number(1000)));
    BsonDocument carried =
        new BsonDocument("_id", field("_id"))
            .append("epoch", field("epoch"))
            // Rule 3: a mark for a change that this build has not seen must outlive the write.
            .append("dirtyAt", field("dirtyAt"))
            .append("dirty", stillDirty)
            .append("cleanThrough", field("cleanThrough"))
            .append("checked", stillChecked)
            .append("inserted", field("inserted"))
            .append("queueAt", when(stillDirty, op("max", now, ofBuild("notBefore")), REMOVE))
            .append("changedAt", when(stillDirty, began, REMOVE))
            .append(
                "cause",
                cause == null
                    ? field("cause")
                    : when(stillDirty, field("cause"), literal(new BsonString(cause))))
            // Only a read puts off the drop.
            .append("dropAt", when(ofBuild("dropAt"), field("dropAt"), REMOVE));
    // Rule 2: a slow builder can finish after one that read newer rows.
    BsonDocument winner =
        when(
            op("gt", field("at"), ofBuild("at")),
            ROOT,
            op("mergeObjects", new BsonString("$$built"), carried));
    return List.of(
        enterEpoch(epoch, unwritten()),
        replaceWith(
            new BsonDocument(
                "$let",
                new BsonDocument("vars", new BsonDocument("built", built)).append("in", winner))));
  }

  private static BsonString ofBuild(String name) {
    return new BsonString("$$built." + name);
  }
}
