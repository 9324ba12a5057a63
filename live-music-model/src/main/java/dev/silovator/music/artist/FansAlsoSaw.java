package dev.silovator.music.artist;

import dev.silovator.music.listing.Ranked;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.util.StringUtils;

/** Whom an artist's keenest fans have also seen live. It lags by up to ten minutes. */
public interface FansAlsoSaw {
  /** Returns other artists, each with how many of those fans have seen it. */
  List<Ranked> artists();

  /**
   * The key. It names the fans, so that a build need not rank all who have seen the artist.
   *
   * @param fans their ids, with dots between
   */
  record Circle(long artistId, String fans) {
    public static Circle of(long artistId, ArtistAttendance attendance) {
      return new Circle(
          artistId,
          attendance.topUsersSeenLive().stream()
              .map(TopUser::id)
              .sorted()
              .map(String::valueOf)
              .collect(Collectors.joining(".")));
    }

    List<Long> fanIds() {
      return Stream.of(StringUtils.tokenizeToStringArray(fans, ".")).map(Long::valueOf).toList();
    }
  }
}
