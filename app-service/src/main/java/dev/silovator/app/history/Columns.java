package dev.silovator.app.history;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Where a log keeps each thing, found from its header.
 *
 * @param acts the artist columns, then the supporting ones
 * @param venue -1 if there is none, as with the city, title and exported id
 */
record Columns(
    List<String> header,
    List<Integer> dates,
    List<Integer> acts,
    int venue,
    int city,
    int title,
    int exportedId) {
  // Each list is in order of preference.
  private static final List<String> DATE =
      List.of(
          "date",
          "startdate",
          "concertdate",
          "eventdate",
          "showdate",
          "gigdate",
          "dateseen",
          "dateattended",
          "dates",
          "when");
  private static final List<String> ARTIST =
      List.of(
          "artist",
          "artists",
          "band",
          "bands",
          "artistname",
          "bandname",
          "artistband",
          "bandartist",
          "bandsseen",
          "headliner",
          "headliners",
          "headlineact",
          "mainact",
          "act",
          "acts",
          "performer",
          "performers",
          "lineup",
          "who");
  private static final Pattern SUPPORT =
      Pattern.compile(
          "(support|supporting|opening|other)(act|artist|band)s?|supports?|supporting|openers?|specialguests?");
  private static final List<String> VENUE =
      List.of("venue", "venuename", "place", "where", "location");
  private static final List<String> CITY =
      List.of("city", "town", "venuecity", "citystate", "citycountry", "location");
  private static final List<String> TITLE =
      List.of("concertname", "eventname", "festival", "festivalname", "event", "title");
  private static final List<String> EXPORTED_ID = List.of("silovatorid");
  private static final Pattern NOT_THE_NAME = Pattern.compile("\\([^()]*\\)|\\P{L}");

  /** Returns the columns if this row is a header: one that names a date and an artist. */
  static Optional<Columns> of(List<String> row) {
    List<String> names =
        row.stream()
            .map(cell -> NOT_THE_NAME.matcher(cell).replaceAll("").toLowerCase(Locale.ROOT))
            .toList();
    List<Integer> dates = best(names, DATE);
    List<Integer> acts = new ArrayList<>(best(names, ARTIST));
    if (dates.isEmpty() || acts.isEmpty()) {
      return Optional.empty();
    }
    acts.addAll(matching(names, SUPPORT.asMatchPredicate()));
    int venue = first(names, VENUE);
    int city = first(names, CITY);
    return Optional.of(
        new Columns(
            row,
            dates,
            acts,
            venue,
            city == venue ? -1 : city,
            first(names, TITLE),
            first(names, EXPORTED_ID)));
  }

  private static int first(List<String> names, List<String> wanted) {
    return best(names, wanted).stream().findFirst().orElse(-1);
  }

  /** Returns every column of the most preferred name, as "Band 1" and "Band 2" are. */
  private static List<Integer> best(List<String> names, List<String> wanted) {
    return wanted.stream()
        .filter(names::contains)
        .findFirst()
        .map(name -> matching(names, name::equals))
        .orElse(List.of());
  }

  private static List<Integer> matching(List<String> names, Predicate<String> test) {
    return IntStream.range(0, names.size()).filter(i -> test.test(names.get(i))).boxed().toList();
  }
}
