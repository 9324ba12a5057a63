package dev.silovator.worker.job;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Updates.combine;
import static com.mongodb.client.model.Updates.inc;
import static com.mongodb.client.model.Updates.set;

import com.mongodb.WriteConcern;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.FindOneAndUpdateOptions;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.PushOptions;
import com.mongodb.client.model.Updates;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/** Moves jobs on. Each step is one conditional write, so workers need no lock between them. */
final class Progress {
  private static final long LEASE_MILLIS = 6000;
  private static final int MOST_FINDINGS = 100;

  private final JobRecords jobs;
  private final MongoCollection<Document> records;

  /** The chunks that this process is working on, with the id of each one's job. */
  private final Map<String, String> held = new ConcurrentHashMap<>();

  Progress(JobRecords jobs) {
    this.jobs = jobs;
    // A step that MongoDB loses is only taken again.
    this.records = jobs.collection().withWriteConcern(WriteConcern.W1);
  }

  /** Moves the cursor past a page and takes its keys. Returns null if another worker was first. */
  Ticket.@Nullable Chunk claim(Ticket ticket, Steps.Page page) {
    Ticket.Chunk chunk = new Ticket.Chunk(UUID.randomUUID().toString(), page.keys());
    long now = jobs.getClock().getMillis();
    List<Bson> changes = additions(page.tally());
    changes.addAll(
        List.of(inc("turn", 1L), set("cursor", page.cursor()), set("exhausted", page.last())));
    if (ticket.rate() > 0) {
      changes.add(
          set(
              "notBefore",
              Math.max(now, ticket.notBefore()) + 1000L * page.keys().size() / ticket.rate()));
    }
    if (!page.keys().isEmpty()) {
      changes.add(
          Updates.push(
              "chunks",
              new Document("id", chunk.id())
                  .append("keys", chunk.keys())
                  .append("until", now + LEASE_MILLIS)));
    }
    return records
                .updateOne(and(unmoved(ticket), JobRecords.RUNNING), combine(changes))
                .getMatchedCount()
            == 0
        ? null
        : hold(ticket, chunk);
  }

  /** Takes over a chunk whose worker has stopped renewing its lease, or returns null. */
  Ticket.@Nullable Chunk reclaim(Ticket ticket) {
    long now = jobs.getClock().getMillis();
    Bson expired = Filters.elemMatch("chunks", Filters.lt("until", now));
    Document record =
        records.findOneAndUpdate(
            and(unmoved(ticket), expired),
            set("chunks.$.until", now + LEASE_MILLIS),
            new FindOneAndUpdateOptions()
                .projection(Projections.elemMatch("chunks", Filters.lt("until", now))));
    Document chunk = record == null ? null : record.getList("chunks", Document.class).get(0);
    return chunk == null
        ? null
        : hold(
            ticket, new Ticket.Chunk(chunk.getString("id"), chunk.getList("keys", String.class)));
  }

  void renewLeases() {
    held.forEach((chunk, job) ->
        records.updateOne(
            and(eq(job), eq("chunks.id", chunk)),
            set("chunks.$.until", jobs.getClock().getMillis() + LEASE_MILLIS)));
  }

  /** Counts a chunk, once, however many workers have been through it. */
  void complete(Ticket ticket, Ticket.Chunk chunk, Tally tally) {
    List<Bson> changes = additions(tally);
    changes.add(Updates.pull("chunks", new Document("id", chunk.id())));
    records.updateOne(and(eq(ticket.id()), eq("chunks.id", chunk.id())), combine(changes));
  }

  void release(Ticket.Chunk chunk) {
    held.remove(chunk.id());
  }

  /** Begins the next phase, if no chunk of this one is out. */
  void nextPhase(Ticket ticket) {
    records.updateOne(
        and(unmoved(ticket), Filters.size("chunks", 0)), combine(inc("phase", 1), restart()));
  }

  /** Ends a job that has no phase left, or starts it over if it was asked for again meanwhile. */
  void finish(Ticket ticket) {
    if (records
            .updateOne(
                and(unmoved(ticket), JobRecords.RUNNING, Filters.ne("again", true)),
                jobs.ending(Job.State.DONE))
            .getMatchedCount()
        == 0) {
      records.updateOne(
          and(unmoved(ticket), eq("again", true)),
          combine(set("phase", 0), set("done", 0L), Updates.unset("again"), restart()));
    }
  }

  private Ticket.Chunk hold(Ticket ticket, Ticket.Chunk chunk) {
    if (!chunk.keys().isEmpty()) {
      held.put(chunk.id(), ticket.id());
    }
    return chunk;
  }

  private static Bson restart() {
    return combine(inc("turn", 1L), Updates.unset("cursor"), Updates.unset("exhausted"));
  }

  private static Bson unmoved(Ticket ticket) {
    return and(eq(ticket.id()), eq("turn", ticket.turn()));
  }

  private static List<Bson> additions(Tally tally) {
    List<Bson> changes =
        new ArrayList<>(List.of(inc("done", tally.done), inc("total", tally.discovered)));
    tally.counts.forEach((count, more) -> changes.add(inc("counts." + count.label(), more)));
    if (!tally.notes.isEmpty()) {
      changes.add(Updates.addEachToSet("notes", tally.notes));
    }
    if (tally.incomplete) {
      changes.add(set("incomplete", true));
    }
    if (!tally.findings.isEmpty()) {
      List<Document> findings =
          tally.findings.stream()
              .map(each ->
                  new Document("silo", each.silo())
                      .append("key", each.key())
                      .append("fault", each.fault())
                      .append("details", each.details()))
              .toList();
      changes.add(Updates.pushEach("findings", findings, new PushOptions().slice(MOST_FINDINGS)));
    }
    return changes;
  }
}
