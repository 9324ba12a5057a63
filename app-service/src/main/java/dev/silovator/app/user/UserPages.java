package dev.silovator.app.user;

import dev.silovator.Silo;
import dev.silovator.SiloResponse;
import dev.silovator.app.web.Pages;
import dev.silovator.music.user.UserPage;
import java.util.Map;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.servlet.ModelAndView;

@Controller
class UserPages {
  private final Pages pages;
  private final Silo<Long, UserPage> users;

  UserPages(Pages pages, Silo<Long, UserPage> users) {
    this.pages = pages;
    this.users = users;
  }

  @SiloResponse(open = true)
  @GetMapping("/users/{id}")
  ModelAndView user(@PathVariable long id) {
    return pages.show("user", Map.of("id", id, "user", users.get(id)));
  }
}
