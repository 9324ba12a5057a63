package dev.silovator.music.listing;

/** The first pages of an artist's, a venue's or a user's concerts. */
public record Diary(Gigs upcoming, Gigs past) {
  public Gigs of(Tense tense) {
    return tense == Tense.UPCOMING ? upcoming : past;
  }
}
