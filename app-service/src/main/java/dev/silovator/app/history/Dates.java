package dev.silovator.app.history;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a date as people and spreadsheets spell it. A weekday or a time beside it is ignored. */
final class Dates {
  private static final int LONGEST = 80;
  private static final Pattern NOISE =
      Pattern.compile(
          "(?<=\\d)(st|nd|rd|th)\\b|\\b(mon|tue|wed|thu|fri|sat|sun)[a-z]*\\b|\\b(of|the)\\b"
              + "|(t|,? (at )?)\\d{1,2}(:\\d\\d.*| ?[ap]m)$");
  private static final Pattern PART = Pattern.compile("\\d+|\\p{L}+");

  /** A two-digit year is taken to be no further ahead than this. */
  private static final int YEARS_AHEAD = 3;

  private Dates() {}

  /**
   * Returns the date.
   *
   * @param order for a date that is all numbers and ends with the year
   * @throws BadRow if the text is no date
   */
  static LocalDate parse(String text, DateOrder order) {
    if (text.isBlank()) {
      throw new BadRow("it has no date");
    }
    return read(text, order)
        .orElseThrow(() ->
            new BadRow(
                BadRow.quote(text)
                    + (text.matches("\\d{5}(\\.\\d+)?")
                        ? " is a spreadsheet's day number; format the column as dates and save it again"
                        : " is not a date such as 2019-03-24, 24/03/2019 or 24 March 2019")));
  }

  static Optional<LocalDate> read(String text, DateOrder order) {
    if (text.length() > LONGEST) {
      return Optional.empty();
    }
    String bare =
        NOISE
            .matcher(Entry.tidy(text).toLowerCase(Locale.ROOT))
            .replaceAll(" ")
            .replaceFirst("^(\\d{4})(\\d\\d)(\\d\\d) *$", "$1-$2-$3");
    List<String> parts = PART.matcher(bare).results().map(part -> part.group()).toList();
    if (parts.size() != 3) {
      return Optional.empty();
    }
    String first = parts.get(0);
    String second = parts.get(1);
    String third = parts.get(2);
    if (first.matches("\\d{4}")) {
      return date(first, second, third);
    }
    boolean monthFirst = isWord(first) || (!isWord(second) && order == DateOrder.MDY);
    return monthFirst ? date(third, first, second) : date(third, second, first);
  }

  private static Optional<LocalDate> date(String year, String month, String day) {
    if (!year.matches("\\d\\d|\\d{4}")) {
      return Optional.empty();
    }
    try {
      return Optional.of(LocalDate.of(year(year), month(month), Integer.parseInt(day)));
    } catch (DateTimeException | NumberFormatException notADate) {
      return Optional.empty();
    }
  }

  private static int year(String digits) {
    int year = Integer.parseInt(digits);
    int latest = Year.now(ZoneOffset.UTC).getValue() + YEARS_AHEAD;
    return digits.length() == 4 ? year : latest - Math.floorMod(latest - year, 100);
  }

  private static Month month(String text) {
    return Stream.of(Month.values())
        .filter(
            month -> text.length() >= 3 && month.name().toLowerCase(Locale.ROOT).startsWith(text))
        .findFirst()
        .orElseGet(() -> Month.of(Integer.parseInt(text)));
  }

  private static boolean isWord(String part) {
    return Character.isLetter(part.charAt(0));
  }
}
