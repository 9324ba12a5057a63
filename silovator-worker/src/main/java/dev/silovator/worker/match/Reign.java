package dev.silovator.worker.match;

import dev.silovator.broker.Notice;
import dev.silovator.events.Event;
import dev.silovator.events.Kind;
import dev.silovator.mysql.Gtids;
import dev.silovator.store.Checkpoint;
import dev.silovator.store.Term;
import dev.silovator.worker.log.LogReader;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** One term of one matcher: all that it holds in memory, which a successor does without. */
final class Reign {
  private static final long NOTICE_NANOS = 500_000_000;
  private static final int HEARTBEATS_PER_RECORD = 1000;

  private final Parts parts;
  private final Term term;
  private final Inbox inbox;
  private final ShapeBook book;
  private final Marker marker;
  private final Rounds rounds;
  private final Upkeep upkeep;
  private final Settling settling;
  private final Pacing pacing;
  private long recordedMatched;
  private long recordedSettled;
  private long recordedOffset;
  private long notices;
  private long noticeNanos = System.nanoTime() - NOTICE_NANOS;

  Reign(Parts parts, Term term, LogReader reader, Dispatcher dispatcher, Set<String> busy) {
    Checkpoint start = term.start();
    this.parts = parts;
    this.term = term;
    this.inbox = new Inbox(reader, parts.broker(), term, parts.setAside());
    this.book = new ShapeBook(parts.shapes(), term, parts.checkpoints().shapeStarts(start.epoch()));
    Window window = new Window(start.epoch(), start.matched());
    this.marker = new Marker(parts);
    this.rounds = new Rounds(parts, start, book, window, marker);
    this.upkeep = new Upkeep(parts, term, book, window, dispatcher, busy);
    this.settling = new Settling(start.settled(), Gtids.executed(parts.pools().jdbc()).position());
    this.pacing = new Pacing(parts.settings().maxStaleness(), System.nanoTime());
    this.recordedMatched = start.matched();
    this.recordedSettled = start.settled();
    this.recordedOffset = start.offset();
  }

  void begin() {
    if (book.incomplete()) {
      throw endEpoch("MongoDB has lost shapes that documents depend on");
    }
    upkeep.takeOver();
    if (!term.attendedBefore().isEmpty()) {
      // A matcher cannot see new roots for a version that it does not know.
      parts.definitions().all().stream()
          .filter(silo -> !term.attendedBefore().contains(silo.versionedName()))
          .forEach(silo -> parts.routine().fill(silo, term.start().epoch()));
    }
    term.attend(parts.definitions().versionedNames());
    finishRound(List.of());
  }

  /** Matches what has arrived, does the upkeep that is due, and returns how long it could wait. */
  Duration step() throws IOException {
    long began = System.nanoTime();
    List<Event> arrived = pacing.rest(began).isZero() ? inbox.next(marker.rowsWanted()) : List.of();
    if (!arrived.isEmpty()) {
      match(arrived, inbox.hasMore());
      pacing.matched(
          arrived.stream().mapToInt(event -> event.rows().size()).sum(), began, System.nanoTime());
    } else if (System.nanoTime() - noticeNanos >= NOTICE_NANOS) {
      term.confirm();
      finishRound(List.of());
    }
    Duration wait = upkeep.run(inbox.sequencer().seen(), rounds.schema());
    return inbox.hasMore() ? Collections.min(List.of(wait, pacing.rest(System.nanoTime()))) : wait;
  }

  private void match(List<Event> arrived, boolean backlog) throws IOException {
    Event latest = Collections.max(arrived, Comparator.comparingLong(Event::position));
    if (!parts.commitWaiter().awaitVisible(latest.gtids())) {
      throw endEpoch("the stream holds transactions that MySQL does not, as after a restore");
    }
    List<Event> events = arrived.stream().filter(event -> event.kind() != Kind.HEARTBEAT).toList();
    Rounds.Marked marked =
        rounds.mark(events, inbox.sequencer().seen(), settling.settled(), backlog);
    // The builds need only the marks, so they do not wait for the checkpoint's journal write.
    for (String silo : marked.silos()) {
      upkeep.dispatch(silo);
    }
    if (marked.queried()) {
      settling.walked(Gtids.executed(parts.pools().jdbc()).position());
    }
    parts.listeners().enqueueEvents(events);
    finishRound(marked.tags());
  }

  private void finishRound(List<Long> tags) {
    Sequencer sequencer = inbox.sequencer();
    settling.matched(sequencer.matched(), book.longestWalk());
    if (sequencer.matched() != recordedMatched
        || settling.settled() != recordedSettled
        || Math.abs(inbox.offset() - recordedOffset) > HEARTBEATS_PER_RECORD) {
      term.advance(
          sequencer.gtids(),
          sequencer.matched(),
          settling.settled(),
          inbox.offset(),
          rounds.schemaAt(),
          sequencer.committedBy());
      recordedMatched = sequencer.matched();
      recordedSettled = settling.settled();
      recordedOffset = inbox.offset();
    }
    parts
        .announcer()
        .send(
            new Notice.Progress(
                term.start().epoch(),
                term.start().term(),
                ++notices,
                sequencer.seen(),
                recordedMatched,
                recordedSettled,
                tags));
    noticeNanos = System.nanoTime();
  }

  private Term.Ended endEpoch(String reason) {
    parts.checkpoints().renew(term.start().epoch(), reason);
    return new Term.Ended();
  }
}
