package dev.silovator.capture;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.silovator.capture.Layout.Change;
import dev.silovator.events.Chain;
import dev.silovator.events.Event;
import dev.silovator.events.Kind;
import dev.silovator.events.Row;
import dev.silovator.mysql.Gtids;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Chains messages, adds heartbeats, and hands both to the sink. While more of the log is already
 * waiting, messages gather for a moment, so that a backlog of small transactions shares its
 * queries.
 */
final class Outbox {
  private static final long GATHER = MILLISECONDS.toNanos(5);
  private static final long BUSY_HEARTBEAT = MILLISECONDS.toNanos(10);
  private static final long IDLE_HEARTBEAT = MILLISECONDS.toNanos(1_000);

  private record Draft(Gtids gtids, Instant time, Chain chain, Batch batch) {}

  private final String publisher = UUID.randomUUID().toString();
  private final long epoch;
  private final Images images;
  private final EventSink sink;
  private final List<Draft> drafts = new ArrayList<>();
  private int draftBytes;
  private long firstDraftAt;

  private Gtids complete;
  private Instant completedAt = Instant.EPOCH;
  private long previous;
  private int part;
  private long lastMessageAt = System.nanoTime() - IDLE_HEARTBEAT;
  private long lastHeartbeatAt = lastMessageAt;

  Outbox(long epoch, Gtids from, Images images, EventSink sink) {
    this.epoch = epoch;
    this.images = images;
    this.sink = sink;
    this.complete = from;
    this.previous = from.position();
  }

  /** Returns the transactions that have been read to their end. */
  Gtids complete() {
    return complete;
  }

  /** Adds the next message of the transaction that ends the set. */
  void add(Gtids gtids, Instant time, Batch batch, boolean last) throws IOException {
    lastMessageAt = System.nanoTime();
    if (drafts.isEmpty()) {
      firstDraftAt = lastMessageAt;
    }
    drafts.add(new Draft(gtids, time, new Chain(publisher, previous, part++, last), batch));
    draftBytes += batch.size();
    if (last) {
      pass(gtids, time);
      previous = gtids.position();
      part = 0;
    }
    if (draftBytes >= Batch.MAX_BYTES) {
      flush();
    }
  }

  /** Notes the end of a transaction, which a heartbeat announces if no message does first. */
  void pass(Gtids gtids, Instant time) {
    complete = gtids;
    completedAt = time;
  }

  /** Sends whatever is due. */
  void tick() throws IOException {
    long now = System.nanoTime();
    if (nanosToHeartbeat(now) <= 0) {
      Instant time = isBehind() ? completedAt : Instant.now().truncatedTo(ChronoUnit.MICROS);
      add(complete, time, new Batch((String) null, Kind.HEARTBEAT), true);
      flush();
      lastHeartbeatAt = System.nanoTime();
    } else if (now - firstDraftAt >= GATHER) {
      flush();
    }
  }

  /** Returns how long the caller may wait before it calls {@link #tick}; at least 1. */
  int millisToHeartbeat() {
    return (int) Math.max(0, NANOSECONDS.toMillis(nanosToHeartbeat(System.nanoTime()))) + 1;
  }

  void flush() throws IOException {
    if (drafts.isEmpty()) {
      return;
    }
    Map<Layout, Iterator<Row>> rows = spellDrafts();
    for (Draft draft : drafts) {
      Batch batch = draft.batch;
      sink.accept(
          new Event(
              Event.FORMAT,
              epoch,
              draft.gtids.position(),
              draft.gtids.toString(),
              draft.time,
              draft.chain,
              batch.table(),
              batch.kind(),
              Stream.generate(() -> requireNonNull(rows.get(batch.layout())).next())
                  .limit(batch.changes().size())
                  .toList(),
              batch.cascadesLogged()));
    }
    drafts.clear();
    draftBytes = 0;
  }

  private Map<Layout, Iterator<Row>> spellDrafts() throws IOException {
    Map<Layout, List<Change>> changes = new HashMap<>();
    for (Draft draft : drafts) {
      Layout layout = draft.batch.layout();
      if (layout != null) {
        changes.computeIfAbsent(layout, l -> new ArrayList<>()).addAll(draft.batch.changes());
      }
    }
    Map<Layout, Iterator<Row>> rows = new HashMap<>();
    for (Map.Entry<Layout, List<Change>> table : changes.entrySet()) {
      rows.put(table.getKey(), images.rows(table.getKey(), table.getValue()).iterator());
    }
    return rows;
  }

  private long nanosToHeartbeat(long now) {
    if (part > 0) {
      return IDLE_HEARTBEAT; // None may come between the parts of a transaction.
    }
    return (isBehind() ? lastHeartbeatAt + BUSY_HEARTBEAT : lastMessageAt + IDLE_HEARTBEAT) - now;
  }

  private boolean isBehind() {
    return complete.position() != previous;
  }
}
