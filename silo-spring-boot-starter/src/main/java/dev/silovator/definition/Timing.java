package dev.silovator.definition;

import static java.util.Objects.requireNonNull;

import dev.silovator.Presenter;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.convert.DurationStyle;
import org.springframework.scheduling.support.CronExpression;
import org.springframework.util.Assert;

/**
 * When a silo's documents are rebuilt or dropped, apart from changes.
 *
 * @param atMostEvery zero unless the presenter lags
 * @param idle how long an on-demand document outlives its last read
 * @param refresh gives the next refresh after a build, or is null
 */
public record Timing(
    Duration atMostEvery, Duration idle, @Nullable UnaryOperator<Instant> refresh) {

  static Timing of(Presenter presenter) {
    return new Timing(
        presenter.atMostEvery().isEmpty()
            ? Duration.ZERO
            : period("atMostEvery", presenter.atMostEvery()),
        period("idle", presenter.idle()),
        presenter.refresh().isEmpty() ? null : schedule(presenter.refresh()));
  }

  private static UnaryOperator<Instant> schedule(String text) {
    if (!text.contains(" ") && !text.startsWith("@")) {
      Duration period = period("refresh", text);
      return built -> built.plus(period);
    }
    CronExpression cron = CronExpression.parse(text);
    Assert.isTrue(
        cron.next(ZonedDateTime.now(ZoneOffset.UTC)) != null,
        "refresh is '" + text + "', which never comes.");
    return built -> requireNonNull(cron.next(built.atZone(ZoneOffset.UTC))).toInstant();
  }

  private static Duration period(String attribute, String text) {
    String fix = attribute + " is '" + text + "'; use a period such as 30s, 10m or 1d.";
    Duration period;
    try {
      period = DurationStyle.detectAndParse(text);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(fix, e);
    }
    Assert.isTrue(period.toMillis() > 0 && !Character.isDigit(text.charAt(text.length() - 1)), fix);
    return period;
  }
}
