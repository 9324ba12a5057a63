package dev.silovator.music.site;

/** How much the site holds. It lags by up to 15 seconds. */
public interface SiteTotals {
  Counts counts();

  /** The number of rows of each kind, and the word count of all reviews. */
  record Counts(
      long artists,
      long venues,
      long concerts,
      long users,
      long attendances,
      long reviews,
      long reviewWords) {}
}
