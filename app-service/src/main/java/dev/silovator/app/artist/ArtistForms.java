package dev.silovator.app.artist;

import dev.silovator.app.artist.Artists.ArtistData;
import dev.silovator.app.artist.Artists.ArtistInput;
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
@RequestMapping("/artists")
class ArtistForms {
  private final Pages pages;
  private final Artists artists;

  ArtistForms(Pages pages, Artists artists) {
    this.pages = pages;
    this.artists = artists;
  }

  @GetMapping("/new")
  ModelAndView add() {
    return pages.show(form("Add an artist", new ArtistInput("", null)));
  }

  @PostMapping("/new")
  ModelAndView add(@Valid ArtistInput input, BindingResult binding) {
    return pages.submit(
        form("Add an artist", input), binding, () -> "/artists/" + artists.create(input).id());
  }

  @GetMapping("/{id}/edit")
  ModelAndView edit(@PathVariable long id) {
    ArtistData artist = artists.get(id);
    return pages.show(form("Edit artist", new ArtistInput(artist.name(), artist.version())));
  }

  @PostMapping("/{id}/edit")
  ModelAndView edit(@PathVariable long id, @Valid ArtistInput input, BindingResult binding) {
    return pages.submit(
        form("Edit artist", input), binding, () -> "/artists/" + artists.update(id, input).id());
  }

  @GetMapping("/{id}/delete")
  ModelAndView confirmDelete(@PathVariable long id) {
    return pages.show(
        Form.deleting(
            artists.get(id).name(),
            "The artist leaves every line-up. The concerts stay.",
            "/artists/" + id));
  }

  @PostMapping("/{id}/delete")
  ModelAndView delete(@PathVariable long id) {
    artists.delete(id);
    return Pages.redirect("/artists");
  }

  private static Form form(String title, ArtistInput input) {
    return new Form(title, "Save")
        .required(Form.Input.TEXT, "name", "Name", input.name(), "")
        .hidden("version", input.version());
  }
}
