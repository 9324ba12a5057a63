package dev.silovator.music.listing;

/** What the pages of an artist, a venue and a user have in common. */
public interface Diarist {
  String name();

  Diary diary();
}
