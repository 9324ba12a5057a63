package dev.silovator.worker.match;

import dev.silovator.broker.Broker;
import dev.silovator.events.Event;
import dev.silovator.events.Kind;
import dev.silovator.store.Checkpoint;
import dev.silovator.store.Term;
import dev.silovator.worker.log.LogReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The events that are next in order. When some are missing, it has the publisher send them again.
 */
final class Inbox {
  private static final Logger log = LoggerFactory.getLogger(Inbox.class);

  /** An idle publisher sends a heartbeat every second. */
  private static final long PATIENCE_NANOS = 3_000_000_000L;

  private final LogReader reader;
  private final Broker broker;
  private final Term term;
  private final SetAside setAside;
  private final Sequencer sequencer;
  private final Set<String> rewound = new HashSet<>();
  private long heardNanos = System.nanoTime();
  private long offset;
  private boolean malformedSinceProgress;
  private int malformedGaps;

  Inbox(LogReader reader, Broker broker, Term term, SetAside setAside) {
    this.reader = reader;
    this.broker = broker;
    this.term = term;
    this.setAside = setAside;
    Checkpoint start = term.start();
    this.sequencer = new Sequencer(start.epoch(), start.matched(), start.gtids());
    this.offset = start.offset();
  }

  Sequencer sequencer() {
    return sequencer;
  }

  /** Returns where a matcher that starts from the last whole transaction should read. */
  long offset() {
    return offset;
  }

  boolean hasMore() {
    return reader.hasMore();
  }

  List<Event> next(int rows) throws IOException {
    List<Event> events = new ArrayList<>();
    boolean gap = false;
    for (LogReader.Logged logged : reader.drain(rows)) {
      Event event = logged.event();
      if (event == null) {
        setAside.add(logged.offset(), logged.problem());
        malformedSinceProgress = true;
        continue;
      }
      Sequencer.Verdict verdict = sequencer.offer(event);
      if (verdict == Sequencer.Verdict.GAP) {
        if (rewound.add(event.chain().publisher())) {
          gap = true;
          malformedGaps += malformedSinceProgress ? 1 : 0;
        }
        if (malformedGaps > 2) {
          events.add(skipTo(event));
        }
        continue;
      }
      heardNanos = System.nanoTime();
      if (verdict == Sequencer.Verdict.NEXT) {
        events.add(event);
        if (event.chain().last()) {
          forgetTrouble();
        }
      }
      if (sequencer.seen() == sequencer.matched()) {
        offset = logged.offset() + 1;
      }
    }
    if (gap) {
      log.info(
          "Events after position {} are missing from the stream; asking the publisher for them.",
          sequencer.matched());
    }
    if (gap || (!reader.hasMore() && System.nanoTime() - heardNanos > PATIENCE_NANOS)) {
      // Silence may mean that the stream or its binding is gone.
      broker.declareLog(reader.link());
      reader.skipToEndIfSilent();
      term.rewind();
      heardNanos = System.nanoTime();
    }
    return events;
  }

  /** For a transaction that arrives malformed each time it is sent: anything may have changed. */
  private Event skipTo(Event event) {
    log.warn(
        "The events between positions {} and {} cannot be read; rebuilding every document.",
        sequencer.matched(),
        event.position());
    sequencer.take(event);
    forgetTrouble();
    return new Event(
        event.format(),
        event.epoch(),
        event.position(),
        event.gtids(),
        event.time(),
        event.chain(),
        null,
        Kind.SCHEMA,
        List.of());
  }

  private void forgetTrouble() {
    malformedSinceProgress = false;
    malformedGaps = 0;
    rewound.clear();
  }
}
