package dev.silovator.music.site;

import dev.silovator.music.listing.Ranked;
import java.util.List;

/** The artists seen live most often, by everyone. It lags by up to a minute. */
public interface MostSeen {
  /** Returns at most five artists, each with its attendances. */
  List<Ranked> artists();
}
