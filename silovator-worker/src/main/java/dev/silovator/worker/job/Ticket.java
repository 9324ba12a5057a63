package dev.silovator.worker.job;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.bson.Document;
import org.jspecify.annotations.Nullable;

/** A job's record with what only workers need: its place, and the chunks that are out. */
final class Ticket {
  private final Document record;

  /**
   * Keys that one thread is working on.
   *
   * @param id names the chunk
   * @param keys spelt keys
   */
  record Chunk(String id, List<String> keys) {}

  Ticket(Document record) {
    this.record = record;
  }

  String id() {
    return record.getString("_id");
  }

  Job.Kind kind() {
    return Job.Kind.valueOf(record.getString("kind"));
  }

  /** Changes whenever the place does, so that only one worker moves it on. */
  long turn() {
    return record.getLong("turn");
  }

  /** Returns the phase that is under way, or null if none is left. */
  @Nullable Phase phase() {
    List<Document> phases = record.getList("phases", Document.class);
    int index = record.getInteger("phase");
    if (index >= phases.size()) {
      return null;
    }
    Document phase = phases.get(index);
    return new Phase(
        Phase.Step.valueOf(phase.getString("step")),
        phase.getString("silo"),
        phase.getString("version"));
  }

  List<String> silos() {
    return record.getList("silos", String.class);
  }

  @Nullable String cursor() {
    return record.getString("cursor");
  }

  boolean exhausted() {
    return record.getBoolean("exhausted", false);
  }

  boolean hasChunksOut() {
    return !record.getList("chunks", Document.class).isEmpty();
  }

  boolean hasExpiredChunk(long now) {
    return record.getList("chunks", Document.class).stream()
        .anyMatch(chunk -> chunk.getLong("until") < now);
  }

  int rate() {
    return record.getInteger("rate");
  }

  long notBefore() {
    return record.get("notBefore", 0L);
  }

  /** Returns MySQL's position when the job was asked for; its builds include it. */
  long position() {
    return record.getLong("position");
  }

  long epoch() {
    return record.getLong("epoch");
  }

  /** Returns the release whose workers the job is left to, or null. */
  @Nullable String release() {
    return record.getString("release");
  }

  boolean repair() {
    return record.getBoolean("repair", false);
  }

  boolean incomplete() {
    return record.getBoolean("incomplete", false);
  }

  From from() {
    return From.parse(record.getString("from"));
  }

  Job job() {
    Map<String, Long> counts = new TreeMap<>();
    record.get("counts", Document.class).forEach((name, count) -> counts.put(name, (Long) count));
    List<Job.Finding> findings =
        record.getList("findings", Document.class).stream()
            .map(found ->
                new Job.Finding(
                    found.getString("silo"),
                    found.getString("key"),
                    found.getString("fault"),
                    found.getList("details", String.class)))
            .toList();
    Long endedAt = record.getLong("endedAt");
    Job.State state = Job.State.valueOf(record.getString("state"));
    long done = record.getLong("done");
    return new Job(
        id(),
        kind(),
        state,
        silos(),
        rate(),
        done,
        state == Job.State.DONE ? done : Math.max(done, record.getLong("total")),
        counts,
        record.getList("notes", String.class),
        findings,
        Instant.ofEpochMilli(record.getLong("startedAt")),
        endedAt == null ? null : Instant.ofEpochMilli(endedAt));
  }
}
