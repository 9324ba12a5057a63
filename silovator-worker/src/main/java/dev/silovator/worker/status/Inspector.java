package dev.silovator.worker.status;

import static java.util.Objects.requireNonNullElse;

import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Projections;
import dev.silovator.NoKey;
import dev.silovator.build.Builder;
import dev.silovator.build.Built;
import dev.silovator.definition.Definition;
import dev.silovator.loop.Outage;
import dev.silovator.mysql.Gtids;
import dev.silovator.mysql.Pools;
import dev.silovator.scan.Finding;
import dev.silovator.scan.PresenterInputs;
import dev.silovator.store.Backlog;
import dev.silovator.store.Checkpoint;
import dev.silovator.store.Checkpoints;
import dev.silovator.store.Store;
import dev.silovator.store.Stored;
import dev.silovator.worker.job.Auditor;
import dev.silovator.worker.listener.ListenerQueue;
import dev.silovator.worker.match.SetAside;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.bson.Document;
import org.bson.RawBsonDocument;
import org.bson.json.JsonWriterSettings;
import org.jspecify.annotations.Nullable;

/** Looks at single documents, and changes none. The thread must have no transaction. */
public record Inspector(
    Store store,
    Builder builder,
    Checkpoints checkpoints,
    Pools pools,
    SetAside setAside,
    ListenerQueue listeners,
    PresenterInputs inputs) {
  private static final int MOST_LISTED = 100;

  /**
   * Returns the canonical form of a key that a user typed, or throws {@link
   * IllegalArgumentException}.
   */
  public static String normalizeKey(Definition silo, @Nullable String text) {
    if (text == null && silo.keys().type() != NoKey.class) {
      throw new IllegalArgumentException(
          "The silo " + silo.name() + " has many documents; give a key.");
    }
    return silo.keys().spell(text == null ? NoKey.INSTANCE : silo.keys().parse(text));
  }

  public Explanation explain(Definition silo, @Nullable String keyText) {
    String key = normalizeKey(silo, keyText);
    Checkpoint checkpoint = checkpoints.current();
    Stored stored = store.documents(silo.name()).load(List.of(silo.id(key))).get(silo.id(key));
    Document notes =
        requireNonNullElse(
            store
                .collection(silo.name())
                .find(Filters.eq(silo.id(key)))
                .projection(Projections.include("cause", "error"))
                .first(),
            new Document());
    Built built =
        builder
            .build(silo, List.of(key), Gtids.executed(pools.jdbc()).position(), checkpoint)
            .get(0);
    Built.Done done = built instanceof Built.Done success ? success : null;
    RawBsonDocument fields =
        stored == null || stored.epoch() != checkpoint.epoch() ? null : stored.fields();
    RawBsonDocument fresh = done == null ? null : done.draft().fields();
    List<String> differences =
        fields == null || fresh == null ? List.of() : Auditor.differences(silo, fields, fresh);
    String error =
        built instanceof Built.Failed failed
            ? Outage.describe(failed.cause())
            : notes.getString("error");
    String state;
    if (error != null) {
      state = stored != null && stored.attempts() >= Backlog.ATTEMPTS ? "parked" : "failing";
    } else if (stored != null && stored.queued()) {
      state = "dirty";
    } else if (fresh == null) {
      state = fields == null ? Explanation.NO_ROOT : "orphaned";
    } else {
      state = fields == null ? "missing" : differences.isEmpty() ? "current" : "different";
    }
    return new Explanation(
        silo.name(),
        key,
        state,
        fields == null ? null : fields.toJson(JsonWriterSettings.builder().indent(true).build()),
        stored == null || fields == null ? -1 : stored.at(),
        notes.getString("cause"),
        stored == null || stored.dueAt() == Stored.NEVER
            ? null
            : Instant.ofEpochMilli(stored.dueAt()),
        error,
        differences,
        done == null ? List.of() : done.dependencies().describe(),
        done == null ? List.of() : done.dependencies().coarse(),
        requireNonNullElse(inputs.getFindings(silo), List.<Finding>of()).stream()
            .map(Finding::describe)
            .toList());
  }

  public Failures failures(List<Definition> silos) {
    long total = 0;
    List<Failures.Failure> listed = new ArrayList<>();
    for (Definition silo : silos) {
      total += store.documents(silo.name()).backlog().countFailing();
      store
          .collection(silo.name())
          .find(Backlog.FAILING)
          .projection(Projections.include("attempts", "error"))
          .limit(MOST_LISTED)
          .map(found -> {
            String id = found.getString("_id");
            int attempts = found.getInteger("attempts");
            return new Failures.Failure(
                silo.name(),
                Stored.keyOf(id),
                attempts,
                attempts >= Backlog.ATTEMPTS,
                found.get("error", ""));
          })
          .into(listed);
    }
    return new Failures(total, listed, setAside.list(), listeners.findDeadLetters());
  }
}
