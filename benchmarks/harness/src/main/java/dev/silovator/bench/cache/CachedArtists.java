package dev.silovator.bench.cache;

import dev.silovator.build.Model;
import dev.silovator.definition.Definitions;
import dev.silovator.music.artist.ArtistAttendance;
import dev.silovator.music.artist.ArtistPage;
import java.util.concurrent.atomic.LongAdder;
import org.springframework.cache.annotation.CacheEvict;
import org.springframework.cache.annotation.Cacheable;

/** An artist's presenters, computed from the model and cached by annotations. */
public class CachedArtists {
  static final String ATTENDANCE = "artist_attendance";
  static final String PAGE = "artist_page";

  private final Model model;
  private final Definitions definitions;
  private final LongAdder misses = new LongAdder();

  CachedArtists(Model model, Definitions definitions) {
    this.model = model;
    this.definitions = definitions;
  }

  @Cacheable(ATTENDANCE)
  public AttendanceValue attendance(Long id) {
    ArtistAttendance found = (ArtistAttendance) compute(ATTENDANCE, id);
    return new AttendanceValue(found.totalNumUsersSeenLive(), found.topUsersSeenLive());
  }

  @Cacheable(PAGE)
  public PageValue page(Long id) {
    ArtistPage found = (ArtistPage) compute(PAGE, id);
    return new PageValue(found.name(), found.diary(), found.attendanceByYear());
  }

  @CacheEvict({ATTENDANCE, PAGE})
  public void evict(Long id) {}

  public long misses() {
    return misses.sum();
  }

  private Object compute(String silo, Long id) {
    misses.increment();
    return model.inline(definitions.get(silo), id).orElseThrow();
  }
}
