package dev.silovator.music.site;

import dev.silovator.music.listing.Gigs;

/** A page of all concerts, the latest date first. It lags by up to ten seconds. */
public interface AllConcerts {
  Gigs gigs();
}
