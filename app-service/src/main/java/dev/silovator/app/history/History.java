package dev.silovator.app.history;

import static dev.silovator.app.history.Entry.fold;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.silovator.app.web.Refusal;
import dev.silovator.app.web.Words;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.commons.csv.CSVException;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.InputStreamSource;
import org.springframework.http.HttpStatus;

/** The concerts of some files, gathered as they stream past, and the rows that were no use. */
final class History {
  static final int MAX_ROWS = 50_000;
  static final int MAX_PERFORMANCES = 100_000;
  // Each of these is compared with all the others, so without a limit the time would be quadratic.
  private static final int MAX_AT_ONE_VENUE_AND_DATE = 100;
  private static final int MAX_NAMESAKES = 1000;
  private static final int LISTED_SKIPS = 1000;

  private record Occasion(
      LocalDate date, String venue, String city, @Nullable Long exportedId, String loneTitle) {}

  private final Map<Object, Entry> entries = new LinkedHashMap<>();
  private final List<ImportReport.Skipped> skipped = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private final Map<List<Object>, Set<Object>> alike = new HashMap<>();
  private String file = "";
  private int rows;
  private int performances;
  private int skippedRows;

  /**
   * Adds a file, which is Songkick JSON if it begins with a brace and a log otherwise.
   *
   * @throws Refusal if it cannot be read, has no usable row, or passes a limit
   */
  void read(String name, InputStreamSource bytes, @Nullable DateOrder order) {
    file = Entry.tidy(name);
    Text text =
        () ->
            new BufferedReader(
                new InputStreamReader(
                    BOMInputStream.builder().setInputStream(bytes.getInputStream()).get(),
                    UTF_8.newDecoder()));
    int rowsBefore = rows;
    int skippedBefore = skippedRows;
    try {
      if (isJson(text)) {
        SongkickPage.read(text, this);
      } else {
        ConcertLog.read(text, order, this);
      }
    } catch (UncheckedIOException failure) {
      throw unreadable(failure.getCause());
    } catch (IOException failure) {
      throw unreadable(failure);
    }
    if (rows > rowsBefore && rows - rowsBefore == skippedRows - skippedBefore) {
      throw refusal(
          "no row can be imported."
              + skipped.stream()
                  .skip(skippedBefore)
                  .findFirst()
                  .map(first -> " On line " + first.line() + ", " + first.reason() + ".")
                  .orElse(""));
    }
  }

  /** Text that can be read more than once. */
  interface Text {
    BufferedReader open() throws IOException;
  }

  /**
   * Adds one row. Rows of one Songkick event, or else of one date, venue and exported id, make one
   * concert, unless they have nothing but their titles.
   */
  void add(long line, Supplier<Entry> row) {
    if (++rows > MAX_ROWS) {
      throw tooMany(MAX_ROWS, "rows");
    }
    try {
      Entry entry = row.get();
      performances += entry.acts().size();
      if (performances > MAX_PERFORMANCES) {
        throw tooMany(MAX_PERFORMANCES, "performances");
      }
      Object key =
          entry.songkickId() != null
              ? entry.songkickId()
              : new Occasion(
                  entry.date(),
                  fold(entry.venue()),
                  fold(entry.city()),
                  entry.exportedId(),
                  entry.acts().isEmpty() && entry.venue().equals(Entry.UNKNOWN_VENUE)
                      ? fold(entry.title())
                      : "");
      limitAlike(
          MAX_AT_ONE_VENUE_AND_DATE,
          "concerts of one date and venue name",
          List.of(entry.date(), fold(entry.venue())),
          key);
      limitAlike(MAX_NAMESAKES, "venues of one name", fold(entry.venue()), entry.city());
      entry
          .acts()
          .forEach(act -> limitAlike(MAX_NAMESAKES, "artists of one name", fold(act.name()), act));
      entries.merge(key, entry, Entry::plus);
    } catch (BadRow bad) {
      if (++skippedRows <= LISTED_SKIPS) {
        skipped.add(new ImportReport.Skipped(file, line, requireNonNull(bad.getMessage())));
      }
    }
  }

  void note(String text) {
    notes.add(file + ": " + text);
  }

  /** Returns the refusal of the whole import for a fault in the file being read. */
  Refusal refusal(String reason) {
    // A parser's message may quote the file, control characters and all.
    return Refusal.invalid(file + ": " + Entry.tidy(reason));
  }

  Collection<Entry> entries() {
    return entries.values();
  }

  int skippedRows() {
    return skippedRows;
  }

  List<ImportReport.Skipped> skipped() {
    return skipped;
  }

  List<String> notes() {
    return notes;
  }

  private void limitAlike(int limit, String what, Object likeness, Object member) {
    Set<Object> members = alike.computeIfAbsent(List.of(what, likeness), _ -> new HashSet<>());
    if (members.add(member) && members.size() > limit) {
      throw tooMany(limit, what);
    }
  }

  private static boolean isJson(Text text) throws IOException {
    try (Reader reader = text.open()) {
      int first;
      do {
        first = reader.read();
      } while (Character.isWhitespace(first));
      return first == '{';
    }
  }

  private RuntimeException unreadable(@Nullable IOException failure) {
    if (failure instanceof CharacterCodingException) {
      return refusal("this is not UTF-8 text. Save it as \"CSV UTF-8\" and try again.");
    }
    if (failure instanceof CSVException) {
      return refusal("a quotation mark is unclosed or out of place: " + failure.getMessage() + ".");
    }
    return new IllegalStateException("Could not read the upload " + file, failure);
  }

  private Refusal tooMany(int limit, String what) {
    return new Refusal(
        HttpStatus.CONTENT_TOO_LARGE,
        file + ": one import takes at most " + Words.number(limit) + " " + what + "; split it up.");
  }
}
