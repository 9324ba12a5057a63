package dev.silovator.worker.job;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Scheduler;
import com.mongodb.WriteConcern;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.BulkWriteOptions;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.ReplaceOneModel;
import com.mongodb.client.model.ReplaceOptions;
import com.mongodb.client.model.Sorts;
import dev.silovator.broker.Broker;
import dev.silovator.build.Keys;
import dev.silovator.build.Model;
import dev.silovator.definition.Definition;
import dev.silovator.definition.Definitions;
import dev.silovator.events.Event;
import dev.silovator.events.Kind;
import dev.silovator.mysql.Pools;
import dev.silovator.schema.Hashes;
import dev.silovator.schema.Schema;
import dev.silovator.store.Checkpoint;
import dev.silovator.store.Shapes;
import dev.silovator.store.Store;
import dev.silovator.store.Stored;
import dev.silovator.tracking.Reach;
import dev.silovator.tracking.Shape;
import dev.silovator.tracking.Walker;
import dev.silovator.worker.log.LogReader;
import dev.silovator.worker.log.RootWatch;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.bson.Document;
import org.bson.conversions.Bson;

/**
 * Reads stored events for a replay, and notes in MongoDB each key that they reach. Keys are built
 * afterwards, once each, however many events reached them. The checkpoint is left alone.
 */
final class Replay {
  private static final int ROWS_PER_WALK = 5000;
  private static final long PAGE_NANOS = 2_000_000_000;

  /** A publisher's heartbeat comes every second, so a longer silence is the end of the stream. */
  private static final long END_MILLIS = 2000;

  private static final int REMEMBERED = 1 << 21;

  private final Definitions definitions;
  private final Store store;
  private final Shapes shapes;
  private final Broker broker;
  private final Pools pools;
  private final Keys keys;
  private final Model model;
  private final MongoCollection<Document> reached;

  /**
   * For each replay, hashes of tags and keys that it has noted; forgetting one only repeats work.
   */
  private final Cache<String, long[]> noted =
      Caffeine.newBuilder()
          .maximumSize(2)
          .expireAfterAccess(Duration.ofMinutes(1))
          .scheduler(Scheduler.systemScheduler())
          .build();

  Replay(
      Definitions definitions,
      Store store,
      Shapes shapes,
      Broker broker,
      Pools pools,
      Keys keys,
      Model model) {
    this.definitions = definitions;
    this.store = store;
    this.shapes = shapes;
    this.broker = broker;
    this.pools = pools;
    this.keys = keys;
    this.model = model;
    this.reached = store.state("replayed").withWriteConcern(WriteConcern.W1);
  }

  /**
   * Reads on from the job's cursor for a few seconds, or to where the stream stood when it began.
   */
  Steps.Page read(Ticket ticket, Checkpoint checkpoint) throws IOException, InterruptedException {
    Pass pass = new Pass(ticket, checkpoint);
    String cursor = ticket.cursor();
    long offset = cursor == null ? 0 : Long.parseLong(cursor);
    boolean first = cursor == null;
    boolean resuming = !first;
    boolean ended = false;
    Semaphore arrivals = new Semaphore(0);
    long deadline = System.nanoTime() + PAGE_NANOS;
    try (LogReader reader = new LogReader(broker, "replay", offset, arrivals::release)) {
      while (!ended && (first || System.nanoTime() - deadline < 0)) {
        arrivals.drainPermits();
        ended = !reader.hasMore() && !arrivals.tryAcquire(END_MILLIS, TimeUnit.MILLISECONDS);
        List<Event> events = new ArrayList<>();
        for (LogReader.Logged logged : reader.drain(ROWS_PER_WALK)) {
          Event event = logged.event();
          if (resuming && logged.offset() > offset) {
            pass.fallShort("Retention dropped events while they were being replayed");
          }
          resuming = false;
          offset = logged.offset() + 1;
          if (event == null) {
            continue;
          }
          if (first && ticket.from().precedes(event)) {
            pass.fallShort(
                "The stored events begin after position "
                    + event.chain().previous()
                    + ", at "
                    + event.time()
                    + ", which is later than "
                    + ticket.from());
          }
          first = false;
          if (event.kind() != Kind.HEARTBEAT && ticket.from().includes(event, checkpoint.epoch())) {
            events.add(event);
          }
          ended |=
              event.epoch() == checkpoint.epoch()
                  && event.chain().last()
                  && (event.position() >= ticket.position() || ticket.epoch() != checkpoint.epoch())
                  && offset >= checkpoint.offset();
        }
        pass.note(events);
      }
    } catch (IOException | RuntimeException e) {
      noted.invalidate(ticket.id());
      throw e;
    }
    if (first && ticket.from().precedes(null)) {
      pass.fallShort("There are no stored events");
    }
    return new Steps.Page(List.of(), Long.toString(offset), ended, pass.tally);
  }

  /** Returns the next keys of a silo that the events reached. */
  List<String> reached(Ticket ticket, Definition silo, int limit) {
    String prefix = prefix(ticket, silo.name());
    String cursor = ticket.cursor();
    Bson range =
        Filters.and(
            cursor == null ? Filters.gte("_id", prefix) : Filters.gt("_id", prefix + cursor),
            Filters.lt("_id", after(prefix)));
    return reached
        .find(range)
        .sort(Sorts.ascending("_id"))
        .limit(limit)
        .batchSize(limit)
        .map(found -> found.getString("_id").substring(prefix.length()))
        .into(new ArrayList<>());
  }

  void forget(String job) {
    noted.invalidate(job);
    reached
        .withTimeout(0, TimeUnit.SECONDS)
        .deleteMany(
            Filters.and(Filters.gte("_id", job + "/"), Filters.lt("_id", after(job + "/"))));
  }

  /** Forgets what replays that were cancelled or failed have left. */
  void forgetAllBut(Supplier<Set<String>> jobs) {
    Document left = reached.find().sort(Sorts.ascending("_id")).first();
    String job =
        left == null
            ? null
            : left.getString("_id").substring(0, left.getString("_id").indexOf('/'));
    if (job != null && !jobs.get().contains(job)) {
      forget(job);
    }
  }

  private static String prefix(Ticket ticket, String silo) {
    return ticket.id() + "/" + silo + "/";
  }

  /** Returns the first text that sorts after all that start with a prefix ending in "/". */
  private static String after(String prefix) {
    return prefix.substring(0, prefix.length() - 1) + "0";
  }

  private final class Pass {
    final Tally tally = new Tally();
    private final Ticket ticket;
    private final long position;
    private final long[] seen;
    private final List<Shape> followed;
    private final Walker walker;
    private final List<RootWatch> roots;

    Pass(Ticket ticket, Checkpoint checkpoint) {
      Schema schema = Schema.load(pools.jdbc());
      List<Definition> silos = ticket.silos().stream().map(definitions::get).toList();
      this.ticket = ticket;
      this.position = checkpoint.matched();
      this.seen = noted.get(ticket.id(), job -> new long[REMEMBERED]);
      this.followed =
          shapes.loadExcept(List.of()).stream()
              .filter(shape -> ticket.silos().contains(shape.silo()))
              .toList();
      this.walker = new Walker(schema, checkpoint.digests(), pools.jdbc());
      this.roots = RootWatch.all(silos, keys, model.factory(), schema, checkpoint);
    }

    void fallShort(String reason) {
      tally.incomplete = true;
      tally.notes.add(reason + ". The rest is rebuilt from the model.");
    }

    void note(List<Event> events) {
      if (events.isEmpty()) {
        return;
      }
      tally.add(
          Job.Count.EVENTS,
          events.stream().mapToLong(event -> Math.max(1, event.rows().size())).sum());
      Reach reach = walker.reach(followed, events);
      reach
          .tagsBySilo()
          .forEach((name, tags) -> {
            Definition silo = definitions.get(name);
            List<Long> fresh = tags.stream().filter(this::isNew).toList();
            if (!fresh.isEmpty()) {
              store
                  .documents(name)
                  .marks()
                  .forEachTagged(
                      fresh,
                      document -> document.version().equals(silo.version()),
                      ids -> noteKeys(name, ids.stream().map(Stored::keyOf).toList()));
            }
          });
      roots.forEach(watch ->
          noteKeys(watch.silo().name(), watch.find(events, Set.of(), position, true).keys()));
    }

    private void noteKeys(String silo, List<String> found) {
      List<ReplaceOneModel<Document>> writes =
          found.stream()
              .map(key -> prefix(ticket, silo) + key)
              .filter(id -> isNew(Hashes.of(id)))
              .map(id ->
                  new ReplaceOneModel<>(
                      Filters.eq(id), new Document(), new ReplaceOptions().upsert(true)))
              .toList();
      if (!writes.isEmpty()) {
        tally.discovered +=
            reached.bulkWrite(writes, new BulkWriteOptions().ordered(false)).getUpserts().size();
      }
    }

    private boolean isNew(long hash) {
      int slot = (int) (hash >>> 1) & (REMEMBERED - 1);
      boolean isNew = seen[slot] != hash;
      seen[slot] = hash;
      return isNew;
    }
  }
}
