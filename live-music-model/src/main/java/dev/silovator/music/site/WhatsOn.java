package dev.silovator.music.site;

import dev.silovator.music.listing.Gig;
import dev.silovator.music.listing.Ranked;
import java.util.List;

/** The week gone and the days ahead. It lags by up to ten seconds. */
public interface WhatsOn {
  /** Returns the artists with the most attendances at concerts of today and the six days before. */
  List<Ranked> popularThisWeek();

  /** Returns the next concerts that are not cancelled. */
  List<Gig> upcoming();
}
