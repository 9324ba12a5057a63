package dev.silovator.app.browse;

import dev.silovator.NoKey;
import dev.silovator.Silo;
import dev.silovator.SiloResponse;
import dev.silovator.app.web.Pages;
import dev.silovator.music.site.MostSeen;
import dev.silovator.music.site.SiteTotals;
import dev.silovator.music.site.WhatsOn;
import java.util.Map;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.servlet.ModelAndView;

@Controller
@SiloResponse(open = true)
class HomePage {
  /**
   * Ranking all artists reads every attendance. Past this many, the page fetches the ranking after
   * it has loaded, so that it does not wait when the document is missing.
   */
  private static final long RANKED_INLINE_UP_TO = 250_000;

  private final Pages pages;
  private final Silo<NoKey, SiteTotals> totals;
  private final Silo<NoKey, MostSeen> mostSeen;
  private final Silo<NoKey, WhatsOn> whatsOn;

  HomePage(
      Pages pages,
      Silo<NoKey, SiteTotals> totals,
      Silo<NoKey, MostSeen> mostSeen,
      Silo<NoKey, WhatsOn> whatsOn) {
    this.pages = pages;
    this.totals = totals;
    this.mostSeen = mostSeen;
    this.whatsOn = whatsOn;
  }

  @GetMapping("/")
  ModelAndView home() {
    SiteTotals.Counts counts = totals.get(NoKey.INSTANCE).counts();
    return pages
        .show("home", Map.of("totals", counts, "whatsOn", whatsOn.get(NoKey.INSTANCE)))
        .addObject(
            "mostSeen",
            counts.attendances() <= RANKED_INLINE_UP_TO ? mostSeen.get(NoKey.INSTANCE) : null);
  }

  @GetMapping("/most-seen")
  ModelAndView mostSeen() {
    return pages.show("mostSeen", Map.of("mostSeen", mostSeen.get(NoKey.INSTANCE)));
  }
}
