package dev.silovator.app.history;

import static java.util.Objects.requireNonNullElse;

import java.time.LocalDate;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decides, from all the dates of one file, whether day or month comes first. It never guesses. */
final class DateSurvey {
  private static final String OPTION =
      "Choose the date order on the form, or pass --date-order DMY or MDY (dateOrder in the API).";

  /** For each order, the first date that can be read in no other. */
  private final Map<DateOrder, String> proof = new EnumMap<>(DateOrder.class);

  private @Nullable String ambiguous;
  private int seen;

  void see(long line, String text) {
    // A longer file is refused as soon as its rows are read, so the rest need no survey.
    if (++seen > History.MAX_ROWS) {
      return;
    }
    Optional<LocalDate> dayFirst = Dates.read(text, DateOrder.DMY);
    Optional<LocalDate> monthFirst = Dates.read(text, DateOrder.MDY);
    if (dayFirst.equals(monthFirst)) {
      return;
    }
    String place = BadRow.quote(text) + " on line " + line;
    if (dayFirst.isPresent() && monthFirst.isPresent()) {
      ambiguous = requireNonNullElse(ambiguous, place);
    } else {
      proof.putIfAbsent(dayFirst.isPresent() ? DateOrder.DMY : DateOrder.MDY, place);
    }
  }

  /** Returns the order, or refuses a file that leaves it open or contradicts the one asked for. */
  DateOrder settle(@Nullable DateOrder asked, History history) {
    if (asked != null) {
      if (proof.size() == 1 && !proof.containsKey(asked)) {
        throw history.refusal(
            proof.values().iterator().next()
                + " cannot be read in the order "
                + asked
                + " that was asked for.");
      }
      return asked;
    }
    if (proof.size() == 2) {
      throw history.refusal(
          "the day comes first in "
              + proof.get(DateOrder.DMY)
              + ", but the month in "
              + proof.get(DateOrder.MDY)
              + ". "
              + OPTION);
    }
    if (proof.isEmpty() && ambiguous != null) {
      throw history.refusal(
          "day and month cannot be told apart in "
              + ambiguous
              + ", and no other date settles it. "
              + OPTION);
    }
    return proof.containsKey(DateOrder.MDY) ? DateOrder.MDY : DateOrder.DMY;
  }
}
