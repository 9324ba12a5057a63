package dev.silovator.app.concert;

import dev.silovator.app.concert.Visits.ReviewData;
import dev.silovator.app.concert.Visits.ReviewInput;
import dev.silovator.app.web.Form;
import dev.silovator.app.web.Pages;
import dev.silovator.app.web.Viewer;
import dev.silovator.app.web.Words;
import dev.silovator.music.concert.Review;
import jakarta.validation.Valid;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.validation.BindingResult;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

/** These act for whoever is signed in, so no address can name another user. */
@Controller
@RequestMapping("/concerts/{id}")
class VisitForms {
  private final Pages pages;
  private final Visits visits;

  VisitForms(Pages pages, Visits visits) {
    this.pages = pages;
    this.visits = visits;
  }

  @PostMapping("/attendance")
  ModelAndView attend(
      @PathVariable long id,
      @RequestParam boolean attended,
      @AuthenticationPrincipal Viewer viewer) {
    if (attended) {
      visits.mark(id, viewer.userId());
    } else {
      visits.unmark(id, viewer.userId());
    }
    return Pages.redirect("/concerts/" + id);
  }

  @GetMapping("/review")
  ModelAndView review(@PathVariable long id, @AuthenticationPrincipal Viewer viewer) {
    ReviewData review = visits.review(id, viewer.userId());
    Form form = form(id, new ReviewInput(review.body(), review.version()));
    return pages.show(
        review.body().isEmpty()
            ? form
            : form.link("Delete this review", "/concerts/" + id + "/review/delete"));
  }

  @PostMapping("/review")
  ModelAndView review(
      @PathVariable long id,
      @Valid ReviewInput input,
      BindingResult binding,
      @AuthenticationPrincipal Viewer viewer) {
    return pages.submit(
        form(id, input),
        binding,
        () -> "/concerts/" + visits.write(id, viewer.userId(), input).concertId());
  }

  @GetMapping("/review/delete")
  ModelAndView confirmErase(@PathVariable long id) {
    return pages.show(
        Form.deleting("your review", "You stay on the list of who went.", "/concerts/" + id));
  }

  @PostMapping("/review/delete")
  ModelAndView erase(@PathVariable long id, @AuthenticationPrincipal Viewer viewer) {
    visits.erase(id, viewer.userId());
    return Pages.redirect("/concerts/" + id);
  }

  private static Form form(long id, ReviewInput input) {
    return new Form("Your review", "Publish")
        .required(
            Form.Input.LINES,
            "body",
            "Review",
            input.body(),
            "Plain text, up to " + Words.count(Review.MAX_LENGTH, "character") + ".")
        .hidden("version", input.version())
        .link("Back to the concert", "/concerts/" + id);
  }
}
