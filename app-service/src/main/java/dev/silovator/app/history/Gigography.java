package dev.silovator.app.history;

import dev.silovator.app.concert.Naming;
import dev.silovator.app.web.Refusal;
import dev.silovator.music.concert.Concert;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Writes entries into one user's history, within one transaction. It only ever adds. */
final class Gigography {
  /** A concert on the entry's date at a venue of the entry's name. */
  private record Candidate(
      long id,
      long venueId,
      @Nullable Long songkickId,
      String title,
      Set<Long> lineUp,
      int lastBilling) {}

  private final JdbcClient jdbc;
  private final Naming naming;
  private final long userId;
  private final Map<Long, Set<Long>> lineUps = new HashMap<>();
  private final Set<Long> artists = new HashSet<>();
  private final Set<Long> venues = new HashSet<>();
  private int newConcerts;
  private int newPerformances;
  private int newAttendances;

  Gigography(JdbcClient jdbc, Naming naming, long userId) {
    this.jdbc = jdbc;
    this.naming = naming;
    this.userId = userId;
  }

  void add(Entry entry) {
    ExportedConcert.find(entry, jdbc)
        .ifPresentOrElse(
            concert -> attend(concert.id(), concert.venueId(), concert.lineUp()),
            () -> addByName(entry));
  }

  ImportReport.Counts found() {
    return new ImportReport.Counts(
        lineUps.size(),
        artists.size(),
        venues.size(),
        lineUps.values().stream().mapToInt(Set::size).sum(),
        lineUps.size());
  }

  ImportReport.Counts added() {
    return new ImportReport.Counts(
        newConcerts, naming.newArtists(), naming.newVenues(), newPerformances, newAttendances);
  }

  private void addByName(Entry entry) {
    Set<Long> lineUp =
        new LinkedHashSet<>(
            naming.artists(
                entry.acts().stream()
                    .map(act -> new Naming.ArtistName(act.name(), act.songkickId()))
                    .toList()));
    Candidate concert = find(entry, lineUp).orElseGet(() -> create(entry));
    if (entry.songkickId() != null && concert.songkickId() == null) {
      jdbc.sql("update concert set songkick_id = ? where id = ?")
          .params(entry.songkickId(), concert.id())
          .update();
    }
    bill(concert, lineUp);
    attend(concert.id(), concert.venueId(), lineUp);
  }

  private void attend(long concertId, long venueId, Set<Long> lineUp) {
    newAttendances +=
        jdbc.sql("insert ignore into attendance (concert_id, user_id) values (?, ?)")
            .params(concertId, userId)
            .update();
    lineUps.computeIfAbsent(concertId, id -> new HashSet<>()).addAll(lineUp);
    artists.addAll(lineUp);
    venues.add(venueId);
  }

  /**
   * Date and venue are not enough, as a venue may have two rooms. A concert is the same if it has
   * the same Songkick id or, where either lacks one, an artist in common.
   */
  private Optional<Candidate> find(Entry entry, Set<Long> lineUp) {
    List<Candidate> candidates =
        jdbc.sql(
                """
                select c.id, c.venue_id, c.songkick_id, c.title
                from venue v join concert c on c.venue_id = v.id
                where v.name = ? and c.date = ? and coalesce(c.songkick_id = ?, true)
                order by c.songkick_id is null, c.id\
                """)
            .params(Arrays.asList(entry.venue(), entry.date(), entry.songkickId()))
            .query((row, n) ->
                new Candidate(
                    row.getLong(1),
                    row.getLong(2),
                    row.getObject(3, Long.class),
                    row.getString(4),
                    Set.of(),
                    -1))
            .list();
    return candidates.stream()
        .map(this::withLineUp)
        .filter(candidate -> {
          if (entry.songkickId() != null && candidate.songkickId() != null) {
            return true;
          }
          if (lineUp.isEmpty() || candidate.lineUp().isEmpty()) {
            return (entry.hasVenue() || sameTitle(entry, candidate))
                && candidate.venueId() == naming.venue(entry.venue(), entry.city());
          }
          return !Collections.disjoint(candidate.lineUp(), lineUp);
        })
        .findFirst();
  }

  /** All rows without a venue share a placeholder, so being there says nothing; a title does. */
  private static boolean sameTitle(Entry entry, Candidate candidate) {
    return Entry.fold(entry.title()).equals(Entry.fold(candidate.title()))
        && (!entry.title().isEmpty() || (entry.acts().isEmpty() && candidate.lineUp().isEmpty()));
  }

  private Candidate withLineUp(Candidate concert) {
    Map<Long, Integer> billing = new HashMap<>();
    jdbc.sql("select artist_id, billing from performance where concert_id = ?")
        .param(concert.id())
        .query(row -> {
          billing.put(row.getLong(1), row.getInt(2));
        });
    return new Candidate(
        concert.id(),
        concert.venueId(),
        concert.songkickId(),
        concert.title(),
        billing.keySet(),
        billing.values().stream().max(Integer::compare).orElse(-1));
  }

  private Candidate create(Entry entry) {
    long venueId = naming.venue(entry.venue(), entry.city());
    newConcerts++;
    long id =
        naming.insert(
            "insert into concert (venue_id, date, cancelled, title, songkick_id) values (?, ?, ?, ?, ?)",
            venueId,
            entry.date(),
            entry.cancelled(),
            entry.title(),
            entry.songkickId());
    return new Candidate(id, venueId, entry.songkickId(), entry.title(), Set.of(), -1);
  }

  /** Puts the artists that the concert lacks at the foot of its bill. */
  private void bill(Candidate concert, Set<Long> lineUp) {
    List<Long> missing =
        lineUp.stream().filter(artist -> !concert.lineUp().contains(artist)).toList();
    if (missing.isEmpty()) {
      return;
    }
    if (concert.lineUp().size() + missing.size() > Concert.MAX_ACTS) {
      throw Refusal.invalid(
          "Concert " + concert.id() + " would have more than " + Concert.MAX_ACTS + " artists.");
    }
    List<Object[]> rows =
        IntStream.range(0, missing.size())
            .mapToObj(
                i -> new Object[] {concert.id(), missing.get(i), concert.lastBilling() + 1 + i})
            .toList();
    newPerformances +=
        jdbc.sql("insert into performance (concert_id, artist_id, billing) values :rows")
            .param("rows", rows)
            .update();
  }
}
