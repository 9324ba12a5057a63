package dev.silovator.music.artist;

import java.util.List;

/**
 * Who has seen an artist live: at a concert that they attended, that the artist played, that was
 * not cancelled and that is dated before today in UTC.
 */
public interface ArtistAttendance {
  long totalNumUsersSeenLive();

  /** Returns at most ten users, by times seen and then by id. */
  List<TopUser> topUsersSeenLive();
}
