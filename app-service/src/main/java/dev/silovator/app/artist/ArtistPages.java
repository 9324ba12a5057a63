package dev.silovator.app.artist;

import dev.silovator.Silo;
import dev.silovator.SiloResponse;
import dev.silovator.app.web.Pages;
import dev.silovator.music.artist.ArtistAttendance;
import dev.silovator.music.artist.ArtistPage;
import dev.silovator.music.artist.FansAlsoSaw;
import java.util.Map;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.servlet.ModelAndView;

@Controller
@SiloResponse(open = true)
class ArtistPages {
  private final Pages pages;
  private final Silo<Long, ArtistPage> artists;
  private final Silo<Long, ArtistAttendance> attendance;
  private final Silo<FansAlsoSaw.Circle, FansAlsoSaw> alsoSaw;

  ArtistPages(
      Pages pages,
      Silo<Long, ArtistPage> artists,
      Silo<Long, ArtistAttendance> attendance,
      Silo<FansAlsoSaw.Circle, FansAlsoSaw> alsoSaw) {
    this.pages = pages;
    this.artists = artists;
    this.attendance = attendance;
    this.alsoSaw = alsoSaw;
  }

  @GetMapping("/artists/{id}")
  ModelAndView artist(@PathVariable long id) {
    return pages.show(
        "artist", Map.of("id", id, "artist", artists.get(id), "attendance", attendance.get(id)));
  }

  /** The artist's page fetches this after it has loaded, and so never waits for it to be built. */
  @GetMapping("/artists/{id}/also-saw")
  ModelAndView alsoSaw(@PathVariable long id) {
    FansAlsoSaw others = alsoSaw.get(FansAlsoSaw.Circle.of(id, attendance.get(id)));
    return pages.show(
        "alsoSaw", Map.of("id", id, "name", artists.get(id).name(), "alsoSaw", others));
  }
}
