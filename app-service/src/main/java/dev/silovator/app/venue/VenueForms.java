package dev.silovator.app.venue;

import dev.silovator.app.venue.Venues.VenueData;
import dev.silovator.app.venue.Venues.VenueInput;
import dev.silovator.app.web.Form;
import dev.silovator.app.web.Pages;
import jakarta.validation.Valid;
import org.springframework.stereotype.Controller;
import org.springframework.validation.BindingResult;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.servlet.ModelAndView;

@Controller
@RequestMapping("/venues")
class VenueForms {
  private final Pages pages;
  private final Venues venues;

  VenueForms(Pages pages, Venues venues) {
    this.pages = pages;
    this.venues = venues;
  }

  @GetMapping("/new")
  ModelAndView add() {
    return pages.show(form("Add a venue", new VenueInput("", "", null)));
  }

  @PostMapping("/new")
  ModelAndView add(@Valid VenueInput input, BindingResult binding) {
    return pages.submit(
        form("Add a venue", input), binding, () -> "/venues/" + venues.create(input).id());
  }

  @GetMapping("/{id}/edit")
  ModelAndView edit(@PathVariable long id) {
    VenueData venue = venues.get(id);
    return pages.show(
        form("Edit venue", new VenueInput(venue.name(), venue.city(), venue.version())));
  }

  @PostMapping("/{id}/edit")
  ModelAndView edit(@PathVariable long id, @Valid VenueInput input, BindingResult binding) {
    return pages.submit(
        form("Edit venue", input), binding, () -> "/venues/" + venues.update(id, input).id());
  }

  @GetMapping("/{id}/delete")
  ModelAndView confirmDelete(@PathVariable long id) {
    return pages.show(
        Form.deleting(
            venues.get(id).name(),
            "Only a venue without concerts can be deleted.",
            "/venues/" + id));
  }

  @PostMapping("/{id}/delete")
  ModelAndView delete(@PathVariable long id) {
    venues.delete(id);
    return Pages.redirect("/venues");
  }

  private static Form form(String title, VenueInput input) {
    return new Form(title, "Save")
        .required(Form.Input.TEXT, "name", "Name", input.name(), "")
        .optional(Form.Input.TEXT, "city", "City", input.city(), "")
        .hidden("version", input.version());
  }
}
