package dev.silovator.read;

import dev.silovator.SiloRequest;
import dev.silovator.SiloSource;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The reads of one HTTP request. A key gives one value throughout, unless the request writes. */
public final class Request implements SiloRequest, AutoCloseable {
  private static final long MOST_HELD_BYTES = 8_000_000;

  private final Caller caller;
  private final Runnable restoreFloor;
  private final long commitsBefore;
  private final long statementCountBefore;
  private final Map<Slot, Read> reads = new LinkedHashMap<>();
  private long commitsInReads;
  private @Nullable SiloSource source;
  private long nanos;
  private long heldBytes;
  private boolean skipsCache;
  private boolean repeatable = true;
  private boolean shown;
  private long backgroundQueryCountBefore = -1;

  Request(Caller caller) {
    this.caller = caller;
    this.restoreFloor = caller.saveFloor();
    this.commitsBefore = caller.writes.commits();
    this.commitsInReads = commitsBefore;
    this.statementCountBefore = caller.writes.getStatementCount();
    caller.writes.setInRequest(true);
  }

  @Override
  public Optional<SiloSource> source() {
    return Optional.ofNullable(source);
  }

  @Override
  public Duration elapsed() {
    return Duration.ofNanos(nanos);
  }

  /** Returns how many of its transactions have written and committed. */
  public long commits() {
    return caller.writes.commits() - commitsBefore;
  }

  /** Marks the point from which the request may have handed a query to another thread. */
  public void startHandler() {
    backgroundQueryCountBefore = caller.writes.getBackgroundQueryCount();
  }

  /**
   * Returns whether the request may have run SQL outside a presenter. A pooled thread does not tell
   * whom it works for, so any query outside a request since {@link #startHandler()} counts.
   */
  public boolean hasRunSql() {
    return caller.writes.getStatementCount() != statementCountBefore
        || (backgroundQueryCountBefore >= 0
            && caller.writes.getBackgroundQueryCount() != backgroundQueryCountBefore);
  }

  /** Returns whether the application has asked for the source or the elapsed time. */
  public boolean isShown() {
    return shown;
  }

  /** Sends the rest of the request's reads to the model. */
  public void skipCache() {
    skipsCache = true;
  }

  /** Returns what was read, or null if the same reads need not give the same response. */
  public @Nullable Basis basis() {
    if (!repeatable || commits() > 0 || reads.isEmpty() || source == SiloSource.STALE) {
      return null;
    }
    return new Basis(reads, shown && source != SiloSource.MEMORY);
  }

  /** Returns whether the documents of an earlier response are what this request would read. */
  public boolean confirms(Basis basis) {
    long began = System.nanoTime();
    if (!basis.holdsFor(caller, began)) {
      return false;
    }
    source = SiloSource.MEMORY;
    spent(System.nanoTime() - began);
    return true;
  }

  @Override
  public void close() {
    caller.request = null;
    caller.writes.setInRequest(false);
    restoreFloor.run();
  }

  /** Returns itself, for an application that may put the source or the time into its response. */
  SiloRequest shown() {
    shown = true;
    return this;
  }

  boolean skipsCache() {
    return skipsCache;
  }

  @Nullable Read earlier(Slot slot) {
    if (commitsInReads != caller.writes.commits()) {
      commitsInReads = caller.writes.commits();
      forgetAll();
    }
    return reads.get(slot);
  }

  void note(Slot slot, Read read) {
    // An export that walks a whole silo must not hold all of it.
    if (heldBytes < MOST_HELD_BYTES) {
      heldBytes += reads.put(slot, read) == null ? read.entry().weight() : 0;
    } else {
      repeatable = false;
    }
    raise(read.source());
  }

  /** Notes a read that left no document behind. */
  void noteUnrepeatable() {
    repeatable = false;
    raise(SiloSource.MODEL);
  }

  void forget(Slot slot) {
    repeatable = false;
    reads.remove(slot);
  }

  void forgetAll() {
    repeatable &= reads.isEmpty();
    reads.clear();
    heldBytes = 0;
  }

  void spent(long more) {
    nanos += more;
  }

  private void raise(SiloSource other) {
    if (source == null || other.compareTo(source) > 0) {
      source = other;
    }
  }
}
