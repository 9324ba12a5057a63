package dev.silovator.app.browse;

import dev.silovator.Silo;
import dev.silovator.SiloResponse;
import dev.silovator.app.web.Pages;
import dev.silovator.music.artist.ArtistPage;
import dev.silovator.music.listing.Diarist;
import dev.silovator.music.listing.DiaryPage;
import dev.silovator.music.listing.Gigs;
import dev.silovator.music.listing.Owner;
import dev.silovator.music.listing.Tense;
import dev.silovator.music.user.UserPage;
import dev.silovator.music.venue.VenuePage;
import java.util.Locale;
import java.util.Map;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

/** The pages of an artist's, a venue's or a user's concerts. Only the later ones need a build. */
@Controller
class DiaryPages {
  private final Pages pages;
  private final Silo<DiaryPage.Address, DiaryPage> diaries;
  private final Silo<Long, ArtistPage> artists;
  private final Silo<Long, VenuePage> venues;
  private final Silo<Long, UserPage> users;

  DiaryPages(
      Pages pages,
      Silo<DiaryPage.Address, DiaryPage> diaries,
      Silo<Long, ArtistPage> artists,
      Silo<Long, VenuePage> venues,
      Silo<Long, UserPage> users) {
    this.pages = pages;
    this.diaries = diaries;
    this.artists = artists;
    this.venues = venues;
    this.users = users;
  }

  @SiloResponse(open = true)
  @GetMapping("/{kind:artist|venue|user}s/{id}/{when:past|upcoming}")
  ModelAndView diary(
      @PathVariable String kind,
      @PathVariable long id,
      @PathVariable String when,
      @RequestParam(defaultValue = "1") int page) {
    Owner owner = Owner.valueOf(kind.toUpperCase(Locale.ROOT));
    Diarist diarist =
        switch (owner) {
          case ARTIST -> artists.get(id);
          case VENUE -> venues.get(id);
          case USER -> users.get(id);
        };
    Tense tense = Tense.valueOf(when.toUpperCase(Locale.ROOT));
    Gigs gigs =
        page == 1
            ? diarist.diary().of(tense)
            : diaries.get(new DiaryPage.Address(owner, id, tense, page)).gigs();
    return pages.show(
        "diary",
        Map.of("name", diarist.name(), "home", "/" + kind + "s/" + id, "when", when, "gigs", gigs));
  }
}
