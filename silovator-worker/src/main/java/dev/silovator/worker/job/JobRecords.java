package dev.silovator.worker.job;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Filters.in;
import static com.mongodb.client.model.Updates.combine;
import static com.mongodb.client.model.Updates.set;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.Updates;
import dev.silovator.build.Keys;
import dev.silovator.definition.Definition;
import dev.silovator.mysql.Gtids;
import dev.silovator.mysql.Pools;
import dev.silovator.settings.Settings;
import dev.silovator.store.Checkpoints;
import dev.silovator.store.ServerClock;
import dev.silovator.store.Store;
import jakarta.persistence.PersistenceException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadLocalRandom;
import org.bson.Document;
import org.bson.conversions.Bson;

/** The jobs as MongoDB holds them. */
final class JobRecords {
  static final Bson RUNNING = eq("state", Job.State.RUNNING.name());
  static final Bson UNFINISHED = in("state", Job.State.RUNNING.name(), Job.State.PAUSED.name());
  static final Bson WITHOUT_KEYS = Projections.exclude("chunks.keys");

  /** Starts the note of a job that has thrown an exception. */
  static final String FAILURE_PREFIX = "Failed: ";

  private static final Duration REST = Duration.ofSeconds(5);

  private final MongoCollection<Document> records;
  private final Store store;
  private final Checkpoints checkpoints;
  private final Pools pools;
  private final Keys keys;
  private final ServerClock clock;
  private final List<Runnable> onStart = new CopyOnWriteArrayList<>();

  JobRecords(Store store, Checkpoints checkpoints, Pools pools, Keys keys, ServerClock clock) {
    this.clock = clock;
    this.records = store.state("jobs");
    this.store = store;
    this.checkpoints = checkpoints;
    this.pools = pools;
    this.keys = keys;
  }

  MongoCollection<Document> collection() {
    return records;
  }

  /** Returns the clock of every time in a record, which workers on different hosts compare. */
  ServerClock getClock() {
    return clock;
  }

  /** Tells this process's runners that a job may want them. */
  void announce() {
    onStart.forEach(Runnable::run);
  }

  /** Nobody would start a fill again, so one that fails only rests. */
  void fail(Ticket ticket, String reason) {
    records.updateOne(
        and(eq(ticket.id()), UNFINISHED),
        ticket.kind() == Job.Kind.FILL
            ? combine(
                set("notBefore", clock.getMillis() + REST.toMillis()),
                set("notes", List.of(reason)))
            : combine(ending(Job.State.FAILED), Updates.push("notes", reason)));
  }

  /**
   * Ends a job that nobody can run. A fill is forgotten, so that it starts anew if its worker
   * returns.
   */
  void abandon(Ticket ticket, String reason) {
    if (ticket.kind() == Job.Kind.FILL) {
      records.deleteOne(eq(ticket.id()));
    } else {
      fail(ticket, reason);
    }
  }

  List<Ticket> tickets(Bson filter) {
    return records
        .find(filter)
        .projection(WITHOUT_KEYS)
        .sort(Sorts.ascending("startedAt"))
        .map(Ticket::new)
        .into(new ArrayList<>());
  }

  void onStart(Runnable listener) {
    onStart.add(listener);
  }

  Bson ending(Job.State state) {
    return combine(
        set("state", state.name()), set("endedAt", clock.getMillis()), set("chunks", List.of()));
  }

  Job start(Document record) {
    records.insertOne(record);
    announce();
    return new Ticket(record).job();
  }

  /** Returns the record of a new job, which is not yet stored. */
  Document draft(String id, Job.Kind kind, List<Definition> silos, int rate) {
    return new Document("_id", id)
        .append("kind", kind.name())
        .append("state", Job.State.RUNNING.name())
        .append("silos", silos.stream().map(Definition::name).toList())
        .append(
            "phases",
            Phase.plan(kind, silos).stream()
                .filter(this::isNeeded)
                .map(phase ->
                    new Document("step", phase.step().name())
                        .append("silo", phase.silo())
                        .append("version", phase.version()))
                .toList())
        .append("phase", 0)
        // Random, so that a worker still on the job that this one replaces cannot move this one on.
        .append("turn", ThreadLocalRandom.current().nextLong(Long.MAX_VALUE / 2))
        .append("chunks", List.of())
        .append("rate", checked(rate))
        .append("epoch", checkpoints.current().epoch())
        .append("position", Gtids.executed(pools.jdbc()).position())
        .append("done", 0L)
        .append(
            "total", kind == Job.Kind.SAMPLE ? 0L : silos.stream().mapToLong(this::estimate).sum())
        .append("counts", new Document())
        .append("notes", List.of())
        .append("findings", List.of())
        .append("startedAt", clock.getMillis());
  }

  /** A silo that is rebuilt from nothing can have no orphans left over. */
  private boolean isNeeded(Phase phase) {
    return phase.step() != Phase.Step.BUILD_STORED
        || !store.documents(phase.silo()).keys(phase.version(), null, 1).isEmpty();
  }

  private long estimate(Definition silo) {
    try {
      return silo.onDemand()
          ? store.collection(silo.name()).estimatedDocumentCount()
          : keys.count(silo);
    } catch (PersistenceException e) {
      // The job itself meets the same failure, and reports it.
      return 0;
    }
  }

  static int checked(int rate) {
    Settings.require(rate >= 0, "The rate", rate, "keys a second, or 0 for no limit");
    return rate;
  }
}
