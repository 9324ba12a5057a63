package dev.silovator.bench.cache;

import dev.silovator.music.artist.ArtistPage;
import dev.silovator.music.listing.Diary;
import java.util.List;

/** The fields of the silo {@code artist_page}, as a cache holds them. */
public record PageValue(String name, Diary diary, List<YearTotal> attendanceByYear)
    implements ArtistPage {}
