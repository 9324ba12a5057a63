package dev.silovator.app.history;

import static dev.silovator.app.history.Entry.fold;
import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * The concert from which an entry was exported. Its id tells it from others of the same date and
 * venue, and its artists from their namesakes.
 *
 * @param lineUp those of its artists that the entry names
 */
record ExportedConcert(long id, long venueId, Set<Long> lineUp) {
  private record Place(long id, String name) {}

  private record Billed(long id, String foldedName) {}

  /**
   * Returns the concert with the entry's exported id, if it has the entry's date, venue name and
   * artists. The id alone is not enough: the file may have been edited, or come from another site.
   */
  static Optional<ExportedConcert> find(Entry entry, JdbcClient jdbc) {
    Long id = entry.exportedId();
    if (id == null) {
      return Optional.empty();
    }
    return jdbc.sql(
            "select v.id, v.name from concert c join venue v on v.id = c.venue_id where c.id = ? and c.date = ?")
        .params(id, entry.date())
        .query((row, n) -> new Place(row.getLong(1), row.getString(2)))
        .optional()
        .filter(venue -> fold(venue.name()).equals(fold(entry.venue())))
        .flatMap(venue ->
            lineUp(id, entry, jdbc).map(acts -> new ExportedConcert(id, venue.id(), acts)));
  }

  private static Optional<Set<Long>> lineUp(long id, Entry entry, JdbcClient jdbc) {
    Set<String> names = entry.acts().stream().map(act -> fold(act.name())).collect(toSet());
    List<Billed> bill =
        jdbc.sql(
                "select a.id, a.name from performance p join artist a on a.id = p.artist_id where p.concert_id = ?")
            .param(id)
            .query((row, n) -> new Billed(row.getLong(1), fold(row.getString(2))))
            .list();
    boolean agrees =
        names.isEmpty()
            ? bill.isEmpty()
            : bill.stream().map(Billed::foldedName).collect(toSet()).containsAll(names);
    if (!agrees) {
      return Optional.empty();
    }
    return Optional.of(
        bill.stream()
            .filter(artist -> names.contains(artist.foldedName()))
            .map(Billed::id)
            .collect(toSet()));
  }
}
