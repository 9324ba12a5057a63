package dev.silovator.music.artist;

import dev.silovator.Key;
import dev.silovator.Presenter;
import dev.silovator.SiloBatch;
import dev.silovator.SiloTime;
import java.util.List;

@Presenter(collection = "artist_attendance", of = Artist.class)
final class AttendancePresenter implements ArtistAttendance {
  private final Audiences audiences;
  private final Audiences.Audience audience;

  AttendancePresenter(
      @Key Long artistId, Audiences audiences, SiloTime time, SiloBatch<Long> batch) {
    this.audiences = audiences;
    this.audience = audiences.of(artistId, time, batch);
  }

  @Override
  public long totalNumUsersSeenLive() {
    return audience.size();
  }

  @Override
  public List<TopUser> topUsersSeenLive() {
    return audiences.named(audience.top());
  }
}
