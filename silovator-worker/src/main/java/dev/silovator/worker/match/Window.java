package dev.silovator.worker.match;

import dev.silovator.store.RecentTags;
import dev.silovator.store.Stored;
import java.util.Collection;
import java.util.Map;

/**
 * What the matcher remembers of the events that it has matched, to judge documents built meanwhile.
 */
final class Window {
  private final RecentTags recent = new RecentTags();
  private final long epoch;
  private final long start;

  enum Verdict {
    CLEAN,
    /** An event that it lacks has gone by, or may have. */
    PASSED,
    /** Its positions or its tags mean nothing to this matcher. */
    UNUSABLE
  }

  /** The window holds every tag reached after {@code start}. */
  Window(long epoch, long start) {
    this.epoch = epoch;
    this.start = start;
  }

  void add(Collection<Long> tags, long position) {
    tags.forEach(tag -> recent.reached(tag, position));
  }

  /** The map gives for each followed shape the position after which it has been followed. */
  Verdict judge(Stored document, Map<Long, Long> shapeStarts) {
    if (document.epoch() != epoch) {
      return Verdict.UNUSABLE;
    }
    long watchedFrom = start;
    for (long tag : document.deps()) {
      if (RecentTags.isShape(tag)) {
        Long from = shapeStarts.get(tag);
        if (from == null) {
          return Verdict.UNUSABLE;
        }
        watchedFrom = Math.max(watchedFrom, from);
      }
    }
    // Rule 6: of the events before the window, or before a shape was loaded, nothing is known.
    if (document.at() < watchedFrom) {
      return Verdict.PASSED;
    }
    return recent.reachedAfter(RecentTags.abridge(document.deps()), document.at())
        ? Verdict.PASSED
        : Verdict.CLEAN;
  }
}
