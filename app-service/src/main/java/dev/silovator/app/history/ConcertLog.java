package dev.silovator.app.history;

import dev.silovator.music.concert.Concert;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.LocalDate;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/** Reads a CSV or TSV log, with one row for each concert or for each artist. */
final class ConcertLog {
  private static final int HEADER_WITHIN_ROWS = 30;

  /** A comma, an ampersand and a slash without spaces are all found inside artists' names. */
  private static final Pattern BETWEEN_ACTS = Pattern.compile("\\h[/|]\\h|;|\\R");

  private static final Pattern NOBODY = Pattern.compile("[-–—?]?|n/a", Pattern.CASE_INSENSITIVE);

  /** The apostrophe that keeps a spreadsheet from running a cell as a formula. */
  private static final Pattern GUARD = Pattern.compile("^'(?='*[=+@-])");

  private final History.Text text;
  private final CSVFormat format;
  private final Columns columns;
  private final long headerRow;
  private @Nullable String keptComma;

  private ConcertLog(History.Text text, CSVFormat format, Columns columns, long headerRow) {
    this.text = text;
    this.format = format;
    this.columns = columns;
    this.headerRow = headerRow;
  }

  static void read(History.Text text, @Nullable DateOrder order, History history)
      throws IOException {
    ConcertLog log =
        open(text)
            .orElseThrow(() ->
                history.refusal(
                    "none of the first "
                        + HEADER_WITHIN_ROWS
                        + " rows is a header. It needs a Date column and an Artist or Band column,"
                        + " separated by commas, semicolons or tabs, in UTF-8."));
    if (log.columns.dates().size() > 1) {
      throw history.refusal(
          "the header has more than one Date column; rename all but the concert's.");
    }
    int date = log.columns.dates().get(0);
    DateSurvey survey = new DateSurvey();
    log.forEachRow((line, row) -> survey.see(line, cell(row, date)));
    DateOrder settled = survey.settle(order, history);
    log.forEachRow((line, row) ->
        history.add(line, () -> log.entry(row, Dates.parse(cell(row, date), settled))));
    if (log.keptComma != null) {
      history.note(
          "a comma does not separate artists, so "
              + BadRow.quote(log.keptComma)
              + " is one. To list several, put \" / \" between them.");
    }
  }

  /** The delimiter is whichever gives a header. */
  private static Optional<ConcertLog> open(History.Text text) throws IOException {
    for (char delimiter : new char[] {',', ';', '\t'}) {
      CSVFormat format =
          CSVFormat.DEFAULT
              .builder()
              .setDelimiter(delimiter)
              .setIgnoreEmptyLines(false)
              .setIgnoreSurroundingSpaces(true)
              .get();
      try (CSVParser parser = format.parse(text.open())) {
        Optional<ConcertLog> log =
            parser.stream()
                .limit(HEADER_WITHIN_ROWS)
                .flatMap(row ->
                    Columns.of(row.toList())
                        .map(
                            columns -> new ConcertLog(text, format, columns, row.getRecordNumber()))
                        .stream())
                .findFirst();
        if (log.isPresent()) {
          return log;
        }
      } catch (UncheckedIOException failure) {
        // Under the wrong delimiter, sound quoting looks broken.
        if (!(failure.getCause() instanceof CSVException)) {
          throw failure;
        }
      }
    }
    return Optional.empty();
  }

  private void forEachRow(BiConsumer<Long, List<String>> action) throws IOException {
    try (CSVParser parser = format.parse(text.open())) {
      long line = 1;
      for (CSVRecord record : parser) {
        List<String> row = record.toList();
        if (record.getRecordNumber() > headerRow
            && !row.stream().allMatch(String::isBlank)
            && !row.equals(columns.header())) {
          action.accept(line, row);
        }
        line = parser.getCurrentLineNumber() + 1;
      }
    }
  }

  private Entry entry(List<String> row, LocalDate date) {
    if (!row.stream().skip(columns.header().size()).allMatch(String::isBlank)) {
      throw new BadRow(
          "it has more cells than the header; put quotation marks around a name that contains the separator");
    }
    Long exportedId = exportedId(row);
    String title = cell(row, columns.title());
    Set<Entry.Act> acts = new LinkedHashSet<>();
    for (int column : columns.acts()) {
      String cell = cell(row, column);
      (exportedId == null ? split(cell) : whole(cell))
          .forEach(name -> acts.add(new Entry.Act(name, null)));
    }
    if (exportedId == null && acts.isEmpty() && title.isBlank()) {
      throw new BadRow("it names no artist");
    }
    if (exportedId == null && keptComma == null) {
      keptComma =
          acts.stream()
              .map(Entry.Act::name)
              .filter(name -> name.contains(","))
              .findFirst()
              .orElse(null);
    }
    return new Entry(
        null,
        exportedId,
        date,
        cell(row, columns.venue()),
        cell(row, columns.city()),
        title,
        false,
        acts);
  }

  private @Nullable Long exportedId(List<String> row) {
    String id = Entry.tidy(cell(row, columns.exportedId()));
    if (id.isEmpty()) {
      return null;
    }
    if (!id.matches("\\d{1,18}")) {
      throw new BadRow("the Silovator id " + BadRow.quote(id) + " is not a number");
    }
    return Long.valueOf(id);
  }

  private static Stream<String> split(String cell) {
    return BETWEEN_ACTS
        .splitAsStream(cell)
        .map(Entry::tidy)
        .filter(NOBODY.asMatchPredicate().negate())
        .limit(Concert.MAX_ACTS + 1L);
  }

  /** An export has one artist to a row, so whatever is in the cell is part of the name. */
  private static Stream<String> whole(String cell) {
    return Stream.of(Entry.tidy(cell)).filter(name -> !name.isEmpty());
  }

  private static String cell(List<String> row, int column) {
    return column < 0 || column >= row.size()
        ? ""
        : GUARD.matcher(row.get(column)).replaceFirst("");
  }
}
