package dev.silovator.app.history;

import dev.silovator.app.web.Line;
import dev.silovator.music.concert.Concert;
import java.text.Normalizer;
import java.time.LocalDate;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A concert as a file describes it. Its text has been tidied, and fits the tables.
 *
 * @param exportedId the concert's id on the site that exported the file, which may be another
 */
record Entry(
    @Nullable Long songkickId,
    @Nullable Long exportedId,
    LocalDate date,
    String venue,
    String city,
    String title,
    boolean cancelled,
    Set<Act> acts) {
  static final String UNKNOWN_VENUE = "Unknown venue";
  private static final Pattern SPACE = Pattern.compile("[\\s\\p{Z}\\p{Cc}\\p{Cs}\\u200B\\uFEFF]+");
  private static final Pattern ACCENT = Pattern.compile("\\p{M}");

  record Act(String name, @Nullable Long songkickId) {
    Act {
      name = fitted("artist", name);
    }
  }

  Entry {
    if (!Concert.isPlausible(date)) {
      throw new BadRow("the date " + date + " is not " + Concert.PLAUSIBLE_YEARS);
    }
    if (acts.size() > Concert.MAX_ACTS) {
      throw new BadRow("the line-up has more than " + Concert.MAX_ACTS + " artists");
    }
    venue = tidy(venue).isEmpty() ? UNKNOWN_VENUE : fitted("venue", venue);
    city = fitted("city", city);
    title = fitted("title", title);
  }

  /** Returns the text on one line, with single spaces and composed accents. */
  static String tidy(String text) {
    return Normalizer.normalize(SPACE.matcher(text).replaceAll(" ").strip(), Normalizer.Form.NFC);
  }

  /** Returns the text tidied, in lower case and without accents, for comparing names. */
  static String fold(String text) {
    return ACCENT
        .matcher(Normalizer.normalize(tidy(text), Normalizer.Form.NFD))
        .replaceAll("")
        .toLowerCase(Locale.ROOT);
  }

  boolean hasVenue() {
    return !venue.equalsIgnoreCase(UNKNOWN_VENUE);
  }

  /** Returns this with the acts of another row for the same concert. */
  Entry plus(Entry other) {
    Set<Act> both = new LinkedHashSet<>(acts);
    both.addAll(other.acts);
    return new Entry(
        songkickId,
        exportedId,
        date,
        venue,
        city,
        title.isEmpty() ? other.title : title,
        cancelled,
        both);
  }

  private static String fitted(String what, String text) {
    String tidy = tidy(text);
    if (tidy.length() > Line.MAX_LENGTH) {
      throw new BadRow(
          "the "
              + what
              + " "
              + BadRow.quote(tidy)
              + " is longer than "
              + Line.MAX_LENGTH
              + " characters");
    }
    return tidy;
  }
}
