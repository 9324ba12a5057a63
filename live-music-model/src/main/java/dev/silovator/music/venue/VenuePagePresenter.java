package dev.silovator.music.venue;

import dev.silovator.Presenter;
import dev.silovator.SiloTime;
import dev.silovator.music.listing.Diaries;
import dev.silovator.music.listing.Diary;
import dev.silovator.music.listing.Owner;

@Presenter(collection = "venue_page", of = Venue.class)
record VenuePagePresenter(Venue venue, Diaries diaries, SiloTime time) implements VenuePage {
  @Override
  public String name() {
    return venue.getName();
  }

  @Override
  public String city() {
    return venue.getCity();
  }

  @Override
  public Diary diary() {
    return diaries.firstPages(Owner.VENUE, venue.getId(), time);
  }
}
