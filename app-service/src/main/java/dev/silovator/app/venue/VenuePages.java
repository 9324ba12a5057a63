package dev.silovator.app.venue;

import dev.silovator.Silo;
import dev.silovator.SiloResponse;
import dev.silovator.app.web.Pages;
import dev.silovator.music.venue.VenuePage;
import java.util.Map;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.servlet.ModelAndView;

@Controller
@RequestMapping("/venues")
class VenuePages {
  private final Pages pages;
  private final Silo<Long, VenuePage> silo;

  VenuePages(Pages pages, Silo<Long, VenuePage> silo) {
    this.pages = pages;
    this.silo = silo;
  }

  @SiloResponse(open = true)
  @GetMapping("/{id}")
  ModelAndView venue(@PathVariable long id) {
    return pages.show("venue", Map.of("id", id, "venue", silo.get(id)));
  }
}
