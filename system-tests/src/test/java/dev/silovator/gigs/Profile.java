package dev.silovator.gigs;

import dev.silovator.Presenter;

/** A listed artist, by slug. */
public interface Profile {
  String SILO = "profile";

  String name();

  @Presenter(collection = SILO, of = Artist.class, by = "slug", where = "e.listed = true")
  record FromModel(Artist artist) implements Profile {
    @Override
    public String name() {
      return artist.name;
    }
  }
}
