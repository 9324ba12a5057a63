package dev.silovator.worker.job;

import dev.silovator.events.Event;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import org.jspecify.annotations.Nullable;

/**
 * Where a replay starts. With neither part, it starts at the first stored event.
 *
 * @param position the first position to replay, or null
 * @param time the first commit time to replay, or null
 */
public record From(@Nullable Long position, @Nullable Instant time) {

  /**
   * Reads a position, or an ISO date or time, which is in UTC unless it has an offset. Null or
   * empty text means everything.
   */
  public static From parse(@Nullable String text) {
    if (text == null || text.isBlank()) {
      return new From(null, null);
    }
    String value = text.strip().replace(' ', 'T');
    try {
      if (value.matches("\\d+")) {
        return new From(Long.parseLong(value), null);
      }
      TemporalAccessor time =
          DateTimeFormatter.ISO_DATE_TIME.parseBest(
              value.length() == 10 ? value + "T00:00" : value,
              ZonedDateTime::from,
              LocalDateTime::from);
      return new From(
          null,
          time instanceof LocalDateTime local
              ? local.toInstant(ZoneOffset.UTC)
              : Instant.from(time));
    } catch (NumberFormatException | DateTimeException e) {
      throw new IllegalArgumentException(
          "'"
              + text
              + "' is neither a position, such as 1200, nor a time, such as 2027-01-31T18:00:00Z.",
          e);
    }
  }

  /** Positions of other epochs say nothing of this one's, so those events are all included. */
  boolean includes(Event event, long epoch) {
    return (position == null || event.epoch() != epoch || event.position() >= position)
        && (time == null || !event.time().isBefore(time));
  }

  /**
   * Returns whether some of what is asked for comes before the stream's first event, null if none.
   */
  boolean precedes(@Nullable Event first) {
    if (first == null) {
      return position != null || time != null;
    }
    long firstWhole =
        first.chain().part() == 0 ? first.chain().previous() + 1 : first.position() + 1;
    return (position != null && position < firstWhole)
        || (time != null && time.isBefore(first.time()));
  }

  @Override
  public String toString() {
    return position != null ? position.toString() : time != null ? time.toString() : "";
  }
}
