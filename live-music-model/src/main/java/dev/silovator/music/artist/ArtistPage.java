package dev.silovator.music.artist;

import dev.silovator.music.listing.Diarist;
import java.util.List;

/** An artist's page, apart from its {@link ArtistAttendance} and {@link FansAlsoSaw}. */
public interface ArtistPage extends Diarist {

  /** Returns the latest years in which someone saw the artist, oldest first. */
  List<YearTotal> attendanceByYear();

  /** The attendances at one year's concerts. */
  record YearTotal(int year, long attendances) {}
}
