package dev.silovator.worker.match;

import dev.silovator.events.Chain;
import dev.silovator.events.Event;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/** Picks from a stream with repeats and holes the events that continue from the checkpoint. */
final class Sequencer {
  private final long epoch;

  /** For each publisher that is inside a transaction, the last message taken from it. */
  private final Map<String, Event> unfinished = new HashMap<>();

  private long matched;
  private String gtids;
  private long seen;
  private Instant committedBy = Instant.EPOCH;

  enum Verdict {
    NEXT,
    /** Matched before, or of another epoch. */
    OLD,
    /** Something before it is missing. */
    GAP
  }

  Sequencer(long epoch, long matched, String gtids) {
    this.epoch = epoch;
    this.matched = matched;
    this.gtids = gtids;
    this.seen = matched;
  }

  /** Returns the position of the last whole transaction taken. */
  long matched() {
    return matched;
  }

  String gtids() {
    return gtids;
  }

  /** Returns the latest time of commit among the whole transactions taken. */
  Instant committedBy() {
    return committedBy;
  }

  /** Returns the position of the last message taken, which may be of an unfinished transaction. */
  long seen() {
    return seen;
  }

  Verdict offer(Event event) {
    if (event.epoch() != epoch || event.position() <= matched) {
      return Verdict.OLD;
    }
    Chain chain = event.chain();
    Event before = unfinished.remove(chain.publisher());
    boolean follows =
        chain.part() == 0
            ? chain.previous() <= matched
            : before != null
                && before.position() == event.position()
                && before.chain().part() + 1 == chain.part();
    if (!follows) {
      return Verdict.GAP;
    }
    take(event);
    return Verdict.NEXT;
  }

  /** Takes an event whatever is missing before it. */
  void take(Event event) {
    seen = Math.max(seen, event.position());
    if (event.chain().last()) {
      matched = event.position();
      gtids = event.gtids();
      committedBy = event.time().isAfter(committedBy) ? event.time() : committedBy;
      unfinished.clear();
    } else {
      unfinished.put(event.chain().publisher(), event);
    }
  }
}
