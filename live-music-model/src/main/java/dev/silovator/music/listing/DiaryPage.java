package dev.silovator.music.listing;

/** A later page of an artist's, a venue's or a user's concerts. {@link Diary} has the first. */
public interface DiaryPage {
  Gigs gigs();

  /** The key. */
  record Address(Owner owner, long id, Tense tense, int page) {}
}
