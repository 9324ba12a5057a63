package dev.silovator.mysql;

import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;

/** What one thread has written through the application's data sources. Only that thread uses it. */
public final class Writes {
  private final Set<Object> open = new HashSet<>();
  private long commits;
  private long committedNanos;
  private final LongAdder backgroundQueryCount;
  private long statementCount;
  private boolean inRequest;

  Writes(LongAdder backgroundQueryCount) {
    this.backgroundQueryCount = backgroundQueryCount;
  }

  /** Returns how many statements this thread has run outside builds. */
  public long getStatementCount() {
    return statementCount;
  }

  /** Returns how many queries all threads have run outside builds and HTTP requests. */
  public long getBackgroundQueryCount() {
    return backgroundQueryCount.sum();
  }

  public void setInRequest(boolean inRequest) {
    this.inRequest = inRequest;
  }

  void countStatement(boolean query) {
    statementCount++;
    if (query && !inRequest) {
      backgroundQueryCount.increment();
    }
  }

  /** Returns whether a transaction of this thread has written and not yet ended. */
  public boolean uncommitted() {
    return !open.isEmpty();
  }

  /** Counts the commits that wrote. */
  public long commits() {
    return commits;
  }

  /** Returns {@link System#nanoTime()} as of just after the last of them. */
  public long committedNanos() {
    return committedNanos;
  }

  void wrote(Object connection) {
    open.add(connection);
  }

  /** A commit that failed may still have happened, so it counts. */
  void ended(Object connection, boolean rolledBack) {
    if (open.remove(connection) && !rolledBack) {
      commits++;
      committedNanos = System.nanoTime();
    }
  }
}
