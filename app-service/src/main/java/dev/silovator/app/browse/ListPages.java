package dev.silovator.app.browse;

import dev.silovator.Silo;
import dev.silovator.SiloResponse;
import dev.silovator.app.web.Pages;
import dev.silovator.music.site.AllConcerts;
import dev.silovator.music.site.Directory;
import dev.silovator.music.site.DirectoryPage;
import dev.silovator.music.site.Newest;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@Controller
@SiloResponse(open = true)
class ListPages {
  private final Pages pages;
  private final Silo<DirectoryPage.Address, DirectoryPage> directories;
  private final Silo<Directory, Newest> newest;
  private final Silo<Integer, AllConcerts> concerts;

  ListPages(
      Pages pages,
      Silo<DirectoryPage.Address, DirectoryPage> directories,
      Silo<Directory, Newest> newest,
      Silo<Integer, AllConcerts> concerts) {
    this.pages = pages;
    this.directories = directories;
    this.newest = newest;
    this.concerts = concerts;
  }

  @GetMapping("/{kind:artists|venues|users}")
  ModelAndView directory(@PathVariable String kind, @RequestParam(defaultValue = "1") int page) {
    Directory directory = Directory.valueOf(kind.toUpperCase(Locale.ROOT));
    return pages.show(
        "directory",
        Map.of(
            "kind",
            kind,
            "list",
            directories.get(new DirectoryPage.Address(directory, page)),
            "newest",
            page == 1 ? newest.get(directory).entries() : List.of()));
  }

  @GetMapping("/concerts")
  ModelAndView concerts(@RequestParam(defaultValue = "1") int page) {
    return pages.show("concerts", Map.of("gigs", concerts.get(page).gigs()));
  }
}
