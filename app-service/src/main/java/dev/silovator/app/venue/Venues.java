package dev.silovator.app.venue;

import static java.util.Objects.requireNonNullElse;

import dev.silovator.app.web.Line;
import dev.silovator.app.web.Refusal;
import dev.silovator.app.web.Version;
import dev.silovator.music.concert.ConcertRepository;
import dev.silovator.music.venue.Venue;
import dev.silovator.music.venue.VenueRepository;
import jakarta.validation.constraints.NotBlank;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** Reads and writes venues in the model, for the forms and the API alike. */
@Component
@Transactional
class Venues {
  /** A city that is left out stays as it is. */
  record VenueInput(
      @NotBlank @Line String name, @Line @Nullable String city, @Nullable String version) {}

  record VenueData(long id, String name, String city, String version) {
    static VenueData of(Venue venue) {
      return new VenueData(
          venue.getId(),
          venue.getName(),
          venue.getCity(),
          Version.of(venue.getName(), venue.getCity()));
    }
  }

  private final VenueRepository venues;
  private final ConcertRepository concerts;

  Venues(VenueRepository venues, ConcertRepository concerts) {
    this.venues = venues;
    this.concerts = concerts;
  }

  @Transactional(readOnly = true)
  VenueData get(long id) {
    return VenueData.of(venues.findById(id).orElseThrow(() -> Refusal.missing("venue", id)));
  }

  VenueData create(VenueInput input) {
    return VenueData.of(
        venues.save(new Venue(input.name().strip(), requireNonNullElse(input.city(), "").strip())));
  }

  VenueData update(long id, VenueInput input) {
    Venue venue = locked(id);
    Version.check(
        input.version(), VenueData.of(venue).version(), venue.getName() + ", " + venue.getCity());
    venue.setName(input.name().strip());
    venue.setCity(requireNonNullElse(input.city(), venue.getCity()).strip());
    return VenueData.of(venue);
  }

  void delete(long id) {
    Venue venue = locked(id);
    if (concerts.existsByVenueId(id)) {
      throw Refusal.conflict(venue.getName() + " still has concerts. Move or delete them first.");
    }
    venues.delete(venue);
  }

  private Venue locked(long id) {
    return venues.findLockedById(id).orElseThrow(() -> Refusal.missing("venue", id));
  }
}
