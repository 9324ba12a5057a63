package dev.silovator.publish;

import dev.silovator.events.Event;
import dev.silovator.store.Checkpoint;
import java.time.Duration;

/** What one run through the binary log has published, and so whether a rewind could help. */
final class PublisherProgress {
  /** An idle tail completes a heartbeat every second. */
  private static final Duration BUSY_AFTER = Duration.ofMillis(1500);

  private static final Duration SILENT_AFTER = Duration.ofSeconds(10);

  private final long epoch;
  private long handledRewinds;
  private long completedPosition;
  private long completedNanos;
  private long publishedNanos;
  private boolean hasPublished;

  PublisherProgress(Checkpoint start, long nowNanos) {
    this.epoch = start.epoch();
    this.handledRewinds = start.rewinds();
    this.completedPosition = start.matched();
    this.completedNanos = nowNanos;
    this.publishedNanos = nowNanos;
  }

  synchronized void recordEvent(Event event, long nowNanos) {
    hasPublished = true;
    publishedNanos = nowNanos;
    if (event.chain().last()) {
      completedPosition = event.position();
      completedNanos = nowNanos;
    }
  }

  /**
   * Returns whether to start again from {@code latest}, and discards a rewind that could not help.
   * The matcher takes a transaction that is slow to arrive for lost events; if it has all that came
   * before, a rewind would only begin that transaction again. A matcher that still lacks events
   * afterwards repeats its request.
   */
  synchronized boolean acceptsRewind(Checkpoint latest, long nowNanos) {
    if (latest.epoch() != epoch) {
      return true;
    }
    if (latest.matched() >= completedPosition && nowNanos - completedNanos > BUSY_AFTER.toNanos()) {
      handledRewinds = Math.max(handledRewinds, latest.rewinds());
    }
    return latest.rewinds() > handledRewinds;
  }

  synchronized boolean hasPublished() {
    return hasPublished;
  }

  synchronized boolean isSilent(long nowNanos) {
    return nowNanos - publishedNanos > SILENT_AFTER.toNanos();
  }
}
