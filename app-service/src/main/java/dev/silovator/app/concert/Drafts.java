package dev.silovator.app.concert;

import static java.util.Objects.requireNonNullElse;

import dev.silovator.app.concert.Concerts.ConcertData;
import dev.silovator.app.concert.Concerts.ConcertInput;
import dev.silovator.app.web.Line;
import dev.silovator.app.web.Refusal;
import dev.silovator.music.artist.Artist;
import dev.silovator.music.artist.ArtistRepository;
import dev.silovator.music.concert.Concert;
import dev.silovator.music.venue.Venue;
import dev.silovator.music.venue.VenueRepository;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** Translates between a concert's form, which has names, and the concert, which has ids. */
@Component
@Transactional
class Drafts {
  /**
   * What the form holds.
   *
   * @param artistId the artist from whose page a new concert is added, as with the venue's id
   */
  record Draft(
      @NotNull LocalDate date,
      @NotBlank @Line String venue,
      @Line @Nullable String city,
      @Nullable String lineUp,
      @Line @Nullable String title,
      @Nullable String version,
      @Nullable Long artistId,
      @Nullable Long venueId) {}

  private final Concerts concerts;
  private final ArtistRepository artists;
  private final VenueRepository venues;
  private final JdbcClient jdbc;

  Drafts(Concerts concerts, ArtistRepository artists, VenueRepository venues, JdbcClient jdbc) {
    this.concerts = concerts;
    this.artists = artists;
    this.venues = venues;
    this.jdbc = jdbc;
  }

  @Transactional(readOnly = true)
  Draft of(long id) {
    ConcertData concert = concerts.get(id);
    Venue venue = concerts.venue(concert.venueId());
    String lineUp =
        concerts.artists(concert.artistIds()).stream()
            .map(Artist::getName)
            .collect(Collectors.joining("\n"));
    return new Draft(
        concert.date(),
        venue.getName(),
        venue.getCity(),
        lineUp,
        concert.title(),
        concert.version(),
        null,
        null);
  }

  long create(Draft draft) {
    Naming naming = Naming.lock(jdbc);
    // One deleted since the form was shown is left to its name, as the editor cannot mend the id.
    Venue held = Optional.ofNullable(draft.venueId()).flatMap(venues::findById).orElse(null);
    List<Artist> billed = new ArrayList<>();
    Optional.ofNullable(draft.artistId()).flatMap(artists::findById).ifPresent(billed::add);
    return concerts.create(resolve(draft, naming, held, billed)).id();
  }

  long update(long id, Draft draft) {
    Naming naming = Naming.lock(jdbc);
    Concert concert = concerts.locked(id);
    List<Artist> billed = new ArrayList<>(concerts.artists(concert.getLineUp()));
    return concerts.update(id, resolve(draft, naming, concert.getVenue(), billed)).id();
  }

  /** A name that was left alone keeps its artist or venue, even if that has a namesake. */
  private static ConcertInput resolve(
      Draft draft, Naming naming, @Nullable Venue held, List<Artist> billed) {
    List<Long> artistIds = new ArrayList<>();
    for (String name : acts(draft)) {
      Optional<Artist> kept =
          billed.stream().filter(artist -> artist.getName().strip().equals(name)).findFirst();
      kept.ifPresent(billed::remove);
      artistIds.add(kept.map(Artist::getId).orElseGet(() -> naming.artist(name)));
    }
    String venue = draft.venue().strip();
    String city = requireNonNullElse(draft.city(), "").strip();
    long venueId =
        held != null && held.getName().equals(venue) && held.getCity().equals(city)
            ? held.getId()
            : naming.venue(venue, city);
    return new ConcertInput(venueId, draft.date(), artistIds, null, draft.title(), draft.version());
  }

  private static List<String> acts(Draft draft) {
    List<String> acts =
        requireNonNullElse(draft.lineUp(), "")
            .lines()
            .map(line -> line.replaceAll("\\p{Cc}", " ").strip())
            .filter(line -> !line.isEmpty())
            .toList();
    if (acts.size() > Concert.MAX_ACTS
        || acts.stream().anyMatch(act -> act.length() > Line.MAX_LENGTH)) {
      throw Refusal.invalid(
          "A line-up has at most %d artists, of at most %d characters each."
              .formatted(Concert.MAX_ACTS, Line.MAX_LENGTH));
    }
    return acts;
  }
}
