package dev.silovator.app.security;

import dev.silovator.app.web.Pages;
import dev.silovator.app.web.Role;
import java.util.Map;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

/** Where an admin grants a role, or invites a user to set a password. */
@Controller
@RequestMapping("/users/{id}/access")
class AccessPages {
  private final Pages pages;
  private final Accounts accounts;
  private final Invitations invitations;

  AccessPages(Pages pages, Accounts accounts, Invitations invitations) {
    this.pages = pages;
    this.accounts = accounts;
    this.invitations = invitations;
  }

  @GetMapping
  ModelAndView access(@PathVariable long id) {
    return pages.show("access", Map.of("user", accounts.get(id), "days", Invitations.DAYS));
  }

  @PostMapping("/role")
  ModelAndView grant(@PathVariable long id, @RequestParam Role role) {
    accounts.setRole(id, role);
    return Pages.redirect("/users/" + id + "/access");
  }

  @PostMapping("/invitation")
  ModelAndView invite(@PathVariable long id) {
    return access(id).addObject("link", invitations.issue(id));
  }
}
