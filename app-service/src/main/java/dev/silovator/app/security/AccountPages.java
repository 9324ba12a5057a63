package dev.silovator.app.security;

import dev.silovator.app.user.Users;
import dev.silovator.app.user.Users.UserData;
import dev.silovator.app.user.Users.UserInput;
import dev.silovator.app.web.Form;
import dev.silovator.app.web.Pages;
import dev.silovator.app.web.Refusal;
import dev.silovator.app.web.Viewer;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotEmpty;
import java.util.Map;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.validation.BindingResult;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

/** Where a user manages their own name, password and API tokens. */
@Controller
@RequestMapping("/account")
class AccountPages {
  record PasswordChange(@NotEmpty String current, @NotEmpty String password) {}

  private final Pages pages;
  private final Users users;
  private final Accounts accounts;
  private final Tokens tokens;
  private final Throttle throttle;

  AccountPages(Pages pages, Users users, Accounts accounts, Tokens tokens, Throttle throttle) {
    this.pages = pages;
    this.users = users;
    this.accounts = accounts;
    this.tokens = tokens;
    this.throttle = throttle;
  }

  @GetMapping
  ModelAndView account(@AuthenticationPrincipal Viewer viewer) {
    return pages.show("account", Map.of("viewer", viewer, "tokens", tokens.of(viewer.userId())));
  }

  @PostMapping("/tokens")
  ModelAndView issueToken(@RequestParam String label, @AuthenticationPrincipal Viewer viewer) {
    String token = tokens.issue(viewer.userId(), label);
    return account(viewer).addObject("newToken", token);
  }

  @PostMapping("/tokens/{id}/revoke")
  ModelAndView revokeToken(@PathVariable long id, @AuthenticationPrincipal Viewer viewer) {
    tokens.revoke(viewer.userId(), id);
    return Pages.redirect("/account");
  }

  @GetMapping("/name")
  ModelAndView name(@AuthenticationPrincipal Viewer viewer) {
    UserData user = users.get(viewer.userId());
    return pages.show(nameForm(new UserInput(user.username(), user.name(), user.version())));
  }

  @PostMapping("/name")
  ModelAndView name(
      @Valid UserInput input, BindingResult binding, @AuthenticationPrincipal Viewer viewer) {
    return pages.submit(
        nameForm(input), binding, () -> "/users/" + users.update(viewer.userId(), input).id());
  }

  @GetMapping("/password")
  ModelAndView password() {
    return pages.show(passwordForm());
  }

  @PostMapping("/password")
  ModelAndView password(
      @Valid PasswordChange change,
      BindingResult binding,
      @AuthenticationPrincipal Viewer viewer,
      HttpServletRequest request,
      HttpServletResponse response) {
    return pages.submit(
        passwordForm(),
        binding,
        () -> {
          if (throttle
              .guess(
                  viewer.username(),
                  request.getRemoteAddr(),
                  () -> accounts.check(viewer.username(), change.current()))
              .isEmpty()) {
            throw Refusal.forbidden("The current password is wrong.");
          }
          Sessions.signIn(
              accounts.setPasswordHash(viewer.userId(), accounts.hash(change.password())),
              request,
              response);
          return "/account";
        });
  }

  private static Form nameForm(UserInput user) {
    return new Form("Change your name", "Save")
        .required(Form.Input.TEXT, "name", "Name", user.name(), "")
        .required(Form.Input.USERNAME, "username", "Username", user.username(), "")
        .hidden("version", user.version());
  }

  private static Form passwordForm() {
    return new Form("Change your password", "Save")
        .intro("This signs you out everywhere else. Your API tokens keep working.")
        .required(Form.Input.PASSWORD, "current", "Current password", "", "")
        .required(
            Form.Input.NEW_PASSWORD, "password", "New password", "", SignInForms.PASSWORD_HINT);
  }
}
