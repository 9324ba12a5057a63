package dev.silovator.bench.cache;

import dev.silovator.music.artist.ArtistAttendance;
import dev.silovator.music.artist.TopUser;
import java.util.List;

/** The fields of the silo {@code artist_attendance}, as a cache holds them. */
public record AttendanceValue(long totalNumUsersSeenLive, List<TopUser> topUsersSeenLive)
    implements ArtistAttendance {}
