package dev.silovator.app.concert;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.OptBoolean;
import dev.silovator.app.web.Line;
import dev.silovator.app.web.Refusal;
import dev.silovator.app.web.Version;
import dev.silovator.music.artist.Artist;
import dev.silovator.music.artist.ArtistRepository;
import dev.silovator.music.concert.Concert;
import dev.silovator.music.concert.ConcertRepository;
import dev.silovator.music.venue.Venue;
import dev.silovator.music.venue.VenueRepository;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** Reads and writes concerts in the model, for the forms and the API alike. */
@Component
@Transactional
class Concerts {
  /** What is left out stays as it is. */
  record ConcertInput(
      @NotNull Long venueId,
      @NotNull @JsonFormat(lenient = OptBoolean.FALSE) LocalDate date,
      @Size(max = Concert.MAX_ACTS) @Nullable List<@NotNull Long> artistIds,
      @Nullable Boolean cancelled,
      @Line @Nullable String title,
      @Nullable String version) {}

  record ConcertData(
      long id,
      long venueId,
      LocalDate date,
      List<Long> artistIds,
      boolean cancelled,
      String title,
      String version) {
    static ConcertData of(Concert concert) {
      long venueId = concert.getVenue().getId();
      List<Long> lineUp = concert.getLineUp();
      return new ConcertData(
          concert.getId(),
          venueId,
          concert.getDate(),
          lineUp,
          concert.isCancelled(),
          concert.getTitle(),
          Version.of(
              venueId, concert.getDate(), lineUp, concert.isCancelled(), concert.getTitle()));
    }
  }

  private final ConcertRepository concerts;
  private final VenueRepository venues;
  private final ArtistRepository artists;

  Concerts(ConcertRepository concerts, VenueRepository venues, ArtistRepository artists) {
    this.concerts = concerts;
    this.venues = venues;
    this.artists = artists;
  }

  @Transactional(readOnly = true)
  ConcertData get(long id) {
    return ConcertData.of(concerts.findById(id).orElseThrow(() -> Refusal.missing("concert", id)));
  }

  ConcertData create(ConcertInput input) {
    Concert concert = new Concert(venue(input.venueId()), input.date());
    fill(concert, input);
    return ConcertData.of(concerts.save(concert));
  }

  ConcertData update(long id, ConcertInput input) {
    Concert concert = locked(id);
    if (input.version() != null) {
      Version.check(input.version(), ConcertData.of(concert).version(), reading(concert));
    }
    concert.setVenue(venue(input.venueId()));
    concert.setDate(input.date());
    fill(concert, input);
    return ConcertData.of(concert);
  }

  void setCancelled(long id, boolean cancelled) {
    locked(id).setCancelled(cancelled);
  }

  void delete(long id) {
    concerts.delete(locked(id));
  }

  /** Returns the artists in the order of their ids, and refuses an id that has none. */
  List<Artist> artists(List<Long> ids) {
    Map<Long, Artist> found =
        artists.findAllById(ids).stream()
            .collect(Collectors.toMap(Artist::getId, Function.identity()));
    return ids.stream()
        .map(id ->
            Optional.ofNullable(found.get(id))
                .orElseThrow(() ->
                    Refusal.invalid("artistIds names artist " + id + ", which does not exist.")))
        .toList();
  }

  Venue venue(long id) {
    return venues
        .findById(id)
        .orElseThrow(
            () -> Refusal.invalid("venueId names venue " + id + ", which does not exist."));
  }

  Concert locked(long id) {
    return concerts.findLockedById(id).orElseThrow(() -> Refusal.missing("concert", id));
  }

  private void fill(Concert concert, ConcertInput input) {
    if (!Concert.isPlausible(input.date())) {
      throw Refusal.invalid(
          "The date " + input.date() + " is not " + Concert.PLAUSIBLE_YEARS + ".");
    }
    if (input.artistIds() != null) {
      concert.setLineUp(artists(input.artistIds()).stream().map(Artist::getId).toList());
    }
    concert.setCancelled(requireNonNullElse(input.cancelled(), concert.isCancelled()));
    concert.setTitle(requireNonNullElse(input.title(), concert.getTitle()).strip());
  }

  private String reading(Concert concert) {
    return Stream.of(
            concert.getTitle(),
            artists(concert.getLineUp()).stream()
                .map(Artist::getName)
                .collect(Collectors.joining(" / ")),
            concert.getVenue().getName(),
            concert.getDate().toString(),
            concert.isCancelled() ? "cancelled" : "")
        .filter(part -> !part.isEmpty())
        .collect(Collectors.joining(", "));
  }
}
