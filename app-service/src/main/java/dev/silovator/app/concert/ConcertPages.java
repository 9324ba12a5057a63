package dev.silovator.app.concert;

import dev.silovator.Silo;
import dev.silovator.SiloResponse;
import dev.silovator.app.web.Pages;
import dev.silovator.app.web.Viewer;
import dev.silovator.music.concert.Attendance;
import dev.silovator.music.concert.AttendeesPage;
import dev.silovator.music.concert.ConcertPage;
import dev.silovator.music.concert.PageOfConcert;
import dev.silovator.music.concert.ReviewsPage;
import dev.silovator.music.concert.Visit;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@Controller
@SiloResponse(open = true)
@RequestMapping("/concerts/{id}")
class ConcertPages {
  private final Pages pages;
  private final Silo<Long, ConcertPage> concerts;
  private final Silo<Attendance.Pair, Visit> visits;
  private final Silo<PageOfConcert, AttendeesPage> attendees;
  private final Silo<PageOfConcert, ReviewsPage> reviews;

  ConcertPages(
      Pages pages,
      Silo<Long, ConcertPage> concerts,
      Silo<Attendance.Pair, Visit> visits,
      Silo<PageOfConcert, AttendeesPage> attendees,
      Silo<PageOfConcert, ReviewsPage> reviews) {
    this.pages = pages;
    this.concerts = concerts;
    this.visits = visits;
    this.attendees = attendees;
    this.reviews = reviews;
  }

  @GetMapping
  ModelAndView concert(@PathVariable long id, @AuthenticationPrincipal @Nullable Viewer viewer) {
    ConcertPage concert = concerts.get(id);
    Visit visit =
        viewer == null || viewer.accountId() == null ? null : visit(id, concert, viewer.userId());
    return pages.show("concert", Map.of("id", id, "concert", concert)).addObject("visit", visit);
  }

  @GetMapping("/attendees")
  ModelAndView attendees(@PathVariable long id, @RequestParam(defaultValue = "1") int page) {
    return pages.show(
        "attendees",
        Map.of(
            "id",
            id,
            "concert",
            concerts.get(id),
            "attendees",
            attendees.get(new PageOfConcert(id, page)).attendees()));
  }

  @GetMapping("/reviews")
  ModelAndView reviews(@PathVariable long id, @RequestParam(defaultValue = "1") int page) {
    return pages.show(
        "reviews",
        Map.of(
            "id",
            id,
            "concert",
            concerts.get(id),
            "reviews",
            reviews.get(new PageOfConcert(id, page)).reviews()));
  }

  /** Most concerts list everyone on their first page, which saves a document for each visitor. */
  private Visit visit(long id, ConcertPage concert, long userId) {
    if (concert.attendees().page().last() > 1 || concert.reviews().page().last() > 1) {
      return visits.get(new Attendance.Pair(id, userId));
    }
    return new Listed(
        concert.attendees().items().stream().anyMatch(user -> user.id() == userId),
        concert.reviews().items().stream().anyMatch(review -> review.author().id() == userId));
  }

  private record Listed(boolean attended, boolean reviewed) implements Visit {}
}
