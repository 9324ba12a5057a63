package dev.silovator.build;

import java.lang.StackWalker.Option;
import java.sql.Connection;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Knows which threads are building, and diverts their use of the application's data source and
 * clock. So repositories, {@code JdbcClient} and services all work in a presenter, and are all
 * recorded.
 */
public final class Snapshots {
  private static final StackWalker STACK_WALKER =
      StackWalker.getInstance(Set.of(Option.RETAIN_CLASS_REFERENCE, Option.DROP_METHOD_INFO), 4);

  @SuppressWarnings("ThreadLocalUsage") // One for each application context.
  private final ThreadLocal<@Nullable Snapshot> current = new ThreadLocal<>();

  /** Returns whether this thread is inside a build. */
  public boolean building() {
    return current.get() != null;
  }

  /** Returns the connection to hand out in place of one of that data source's own, or null. */
  public @Nullable Connection divert(Object dataSource) {
    Snapshot snapshot = current.get();
    return snapshot == null ? null : snapshot.connectionOf(dataSource);
  }

  /** Returns a clock whose reading makes the document being built depend on the time. */
  public Clock track(Clock clock) {
    return clock instanceof TrackedClock ? clock : new TrackedClock(clock);
  }

  /** Returns the clock behind a tracked one. */
  public static Clock untracked(Clock clock) {
    return clock instanceof TrackedClock tracked ? tracked.clock : clock;
  }

  @Nullable Snapshot current() {
    return current.get();
  }

  void enter(Snapshot snapshot) {
    current.set(snapshot);
  }

  void leave() {
    current.remove();
  }

  private final class TrackedClock extends Clock {
    private final Clock clock;

    TrackedClock(Clock clock) {
      this.clock = clock;
    }

    @Override
    public ZoneId getZone() {
      return clock.getZone();
    }

    @Override
    public Clock withZone(ZoneId zone) {
      return new TrackedClock(clock.withZone(zone));
    }

    @Override
    public Instant instant() {
      Snapshot snapshot = current.get();
      Recording recording = snapshot == null ? null : snapshot.recording();
      if (recording != null) {
        if (isReadAsDate()) {
          recording.time.readDate(clock);
        } else {
          recording.time.now();
        }
      }
      return clock.instant();
    }

    /** {@code Year}, {@code YearMonth} and {@code MonthDay} delegate to {@code LocalDate.now}. */
    private static boolean isReadAsDate() {
      return STACK_WALKER.walk(frames ->
          frames
              .map(StackWalker.StackFrame::getDeclaringClass)
              .dropWhile(TrackedClock.class::equals)
              .findFirst()
              .filter(LocalDate.class::equals)
              .isPresent());
    }
  }
}
