package dev.silovator.build;

import static java.util.Objects.requireNonNull;

import dev.silovator.SiloTime;
import dev.silovator.scan.Finding;
import dev.silovator.store.Stored;
import dev.silovator.tracking.TimeUse;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcOperations;

/** The time as one presenter reads it, and from that when its document is due. */
final class TimeFrame implements SiloTime {
  /** A document that reads the bare instant is due within seconds; the worker cannot chase that. */
  private static final Duration LEAST_REFRESH = Duration.ofMinutes(1);

  /** The offset of every time zone is a multiple of this, and so is the time of its midnight. */
  private static final long ZONE_OFFSET_STEP_MILLIS = Duration.ofMinutes(15).toMillis();

  private final Clock clock;
  private final Duration maxStaleness;
  private final List<TimeFrame> nested = new ArrayList<>(0);
  private long midnight = Stored.NEVER;
  private long instantRead = Stored.NEVER;
  private boolean stated;
  private long statedChange = Stored.NEVER;

  TimeFrame(Clock clock, Duration maxStaleness) {
    this.clock = clock;
    this.maxStaleness = maxStaleness;
  }

  /** Returns the frame of a presenter that this one reads, whose statements cover only itself. */
  TimeFrame nest() {
    TimeFrame frame = new TimeFrame(clock, maxStaleness);
    nested.add(frame);
    return frame;
  }

  @Override
  public LocalDate today(ZoneId zone) {
    LocalDate today = LocalDate.ofInstant(clock.instant(), zone);
    midnight = Math.min(midnight, getNextMidnight(today, zone));
    return today;
  }

  @Override
  public Instant now() {
    Instant now = clock.instant();
    instantRead = Math.min(instantRead, now.toEpochMilli());
    return now;
  }

  @Override
  public void changesAt(Instant instant) {
    stated = true;
    statedChange =
        Math.min(
            statedChange,
            instant.isAfter(Instant.ofEpochMilli(Stored.NEVER))
                ? Stored.NEVER
                : instant.toEpochMilli());
  }

  @Override
  public void neverChanges() {
    stated = true;
  }

  /** Records a read of the date from a clock bean, which need not be the application's primary. */
  void readDate(Clock source) {
    long sourceMidnight = getNextMidnight(LocalDate.now(source), source.getZone());
    midnight = Math.min(midnight, sourceMidnight + measureClockOffset(source));
  }

  /**
   * Records the reads of the system clock that the presenter's code can reach.
   *
   * @param findings null during startup, when the presenter may read anything
   * @param systemTime the system clock before the presenter ran
   */
  void readSystemClock(@Nullable List<Finding> findings, Instant systemTime) {
    if (findings == null) {
      now();
      return;
    }
    for (Finding finding : findings) {
      if (finding.kind() == Finding.Kind.SYSTEM_TIME) {
        now();
      } else if (finding.kind() == Finding.Kind.SYSTEM_DATE) {
        ZoneId zone = finding.zone();
        long systemMidnight =
            zone != null
                ? getNextMidnight(LocalDate.ofInstant(systemTime, zone), zone)
                : (systemTime.toEpochMilli() / ZONE_OFFSET_STEP_MILLIS + 1)
                    * ZONE_OFFSET_STEP_MILLIS;
        midnight = Math.min(midnight, systemMidnight + measureClockOffset(Clock.systemUTC()));
      }
    }
  }

  /** Notes that a statement is about to read MySQL's clock. */
  void readInSql(TimeUse use, JdbcOperations session) {
    switch (use) {
      case NONE -> {}
      case UTC_DATE -> today(ZoneOffset.UTC);
      case INSTANT -> now();
      case SESSION_DATE -> {
        Long seconds =
            session.queryForObject(
                "select unix_timestamp(curdate() + interval 1 day) - unix_timestamp()", Long.class);
        midnight = Math.min(midnight, clock.millis() + 1000 * requireNonNull(seconds));
      }
    }
  }

  /** Moves what has been read so far into a frame of its own. */
  TimeFrame takeReadings() {
    TimeFrame taken = new TimeFrame(clock, maxStaleness);
    taken.absorb(this);
    midnight = Stored.NEVER;
    instantRead = Stored.NEVER;
    statedChange = Stored.NEVER;
    stated = false;
    nested.clear();
    return taken;
  }

  /** Goes on as if this presenter had also done the other's reading. */
  void absorb(TimeFrame other) {
    midnight = Math.min(midnight, other.midnight);
    instantRead = Math.min(instantRead, other.instantRead);
    statedChange = Math.min(statedChange, other.statedChange);
    stated |= other.stated;
    nested.addAll(other.nested);
  }

  /** Returns when readers stop trusting the document. */
  long dueAt() {
    return earliest(maxStaleness);
  }

  /** Returns when the worker rebuilds it. */
  long refreshAt() {
    return earliest(maxStaleness.compareTo(LEAST_REFRESH) > 0 ? maxStaleness : LEAST_REFRESH);
  }

  /** Due times are on the application's clock, which a test can move away from {@code source}. */
  private long measureClockOffset(Clock source) {
    long before = source.millis();
    long applicationTime = clock.millis();
    long after = source.millis();
    return applicationTime - Math.clamp(applicationTime, before, Math.max(before, after));
  }

  private static long getNextMidnight(LocalDate today, ZoneId zone) {
    return today.plusDays(1).atStartOfDay(zone).toInstant().toEpochMilli();
  }

  private long earliest(Duration afterInstant) {
    long implied =
        instantRead == Stored.NEVER
            ? midnight
            : Math.min(midnight, instantRead + afterInstant.toMillis());
    long earliest = stated ? statedChange : implied;
    for (TimeFrame frame : nested) {
      earliest = Math.min(earliest, frame.earliest(afterInstant));
    }
    return earliest;
  }
}
