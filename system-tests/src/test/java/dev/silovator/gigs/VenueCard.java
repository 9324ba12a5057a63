package dev.silovator.gigs;

import dev.silovator.Presenter;
import dev.silovator.harness.Gates;
import java.util.List;

/** Loads lazily, so its tags change with its concerts. Its gate is "venue ID". */
public interface VenueCard {
  String SILO = "venue_card";

  List<Long> concertIds();

  List<String> performers();

  @Presenter(collection = SILO, of = Venue.class)
  record FromModel(Venue venue, Gates gates) implements VenueCard {
    @Override
    public List<Long> concertIds() {
      return venue.concerts.stream().map(concert -> concert.id).toList();
    }

    @Override
    public List<String> performers() {
      List<String> names =
          venue.concerts.stream()
              .flatMap(concert -> concert.artists.stream())
              .map(Artist::name)
              .toList();
      gates.pass("venue " + venue.id);
      return names;
    }
  }
}
