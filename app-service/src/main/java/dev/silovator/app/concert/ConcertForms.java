package dev.silovator.app.concert;

import static java.util.Objects.requireNonNull;

import dev.silovator.app.concert.Drafts.Draft;
import dev.silovator.app.web.Form;
import dev.silovator.app.web.Pages;
import dev.silovator.app.web.Words;
import jakarta.validation.Valid;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.validation.BindingResult;
import org.springframework.validation.DirectFieldBindingResult;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@Controller
@RequestMapping("/concerts")
class ConcertForms {
  private final Pages pages;
  private final Concerts concerts;
  private final Drafts drafts;

  ConcertForms(Pages pages, Concerts concerts, Drafts drafts) {
    this.pages = pages;
    this.concerts = concerts;
    this.drafts = drafts;
  }

  /** A link from an artist or a venue fills its part in. */
  @GetMapping("/new")
  ModelAndView add(Draft draft) {
    return pages.show(form("Add a concert", draft));
  }

  @PostMapping("/new")
  ModelAndView add(@Valid @Nullable Draft draft, BindingResult binding) {
    return pages.submit(
        form("Add a concert", binding),
        binding,
        () -> "/concerts/" + drafts.create(requireNonNull(draft)));
  }

  @GetMapping("/{id}/edit")
  ModelAndView edit(@PathVariable long id) {
    return pages.show(form("Edit concert", drafts.of(id)));
  }

  @PostMapping("/{id}/edit")
  ModelAndView edit(@PathVariable long id, @Valid @Nullable Draft draft, BindingResult binding) {
    return pages.submit(
        form("Edit concert", binding),
        binding,
        () -> "/concerts/" + drafts.update(id, requireNonNull(draft)));
  }

  @PostMapping("/{id}/cancel")
  ModelAndView cancel(
      @PathVariable long id, @RequestParam(defaultValue = "true") boolean cancelled) {
    concerts.setCancelled(id, cancelled);
    return Pages.redirect("/concerts/" + id);
  }

  @GetMapping("/{id}/delete")
  ModelAndView confirmDelete(@PathVariable long id) {
    return pages.show(
        Form.deleting(
            "the concert of " + Words.date(concerts.get(id).date()),
            "Its attendances and reviews go with it. If it was called off, cancel it instead.",
            "/concerts/" + id));
  }

  @PostMapping("/{id}/delete")
  ModelAndView delete(@PathVariable long id) {
    concerts.delete(id);
    return Pages.redirect("/concerts");
  }

  private static Form form(String title, Draft draft) {
    return form(title, new DirectFieldBindingResult(draft, "draft"));
  }

  /** Takes the values from the binding, which has them even if the date could not be read. */
  private static Form form(String title, BindingResult values) {
    return new Form(title, "Save")
        .required(Form.Input.DATE, "date", "Date", values.getFieldValue("date"), "")
        .optional(
            Form.Input.LINES,
            "lineUp",
            "Line-up",
            values.getFieldValue("lineUp"),
            "One artist to a line, the headliner first. A new name adds an artist.")
        .required(
            Form.Input.TEXT,
            "venue",
            "Venue",
            values.getFieldValue("venue"),
            "A new name adds a venue.")
        .optional(Form.Input.TEXT, "city", "City", values.getFieldValue("city"), "")
        .optional(
            Form.Input.TEXT,
            "title",
            "Title",
            values.getFieldValue("title"),
            "The name of the festival or tour.")
        .hidden("version", values.getFieldValue("version"))
        .hidden("artistId", values.getFieldValue("artistId"))
        .hidden("venueId", values.getFieldValue("venueId"));
  }
}
