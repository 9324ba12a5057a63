package dev.silovator.app.security;

import dev.silovator.app.user.Users.UserInput;
import dev.silovator.app.web.Form;
import dev.silovator.app.web.Pages;
import dev.silovator.app.web.Refusal;
import dev.silovator.app.web.Viewer;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotEmpty;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Controller;
import org.springframework.validation.BindingResult;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

/** The three ways into a session: signing in, signing up, and accepting an invitation. */
@Controller
class SignInForms {
  static final String PASSWORD_HINT = "At least " + Accounts.MIN_PASSWORD + " characters.";

  /** A path of this site, so that a link to the form cannot send someone elsewhere afterwards. */
  private static final Pattern LOCAL_PATH = Pattern.compile("/[a-z][a-z0-9/-]{0,100}");

  record Credentials(@NotBlank String username, @NotEmpty String password, @Nullable String next) {}

  record Password(@NotEmpty String password) {}

  private final Pages pages;
  private final Accounts accounts;
  private final Invitations invitations;
  private final Throttle throttle;

  SignInForms(Pages pages, Accounts accounts, Invitations invitations, Throttle throttle) {
    this.pages = pages;
    this.accounts = accounts;
    this.invitations = invitations;
    this.throttle = throttle;
  }

  @GetMapping("/sign-in")
  ModelAndView signIn(@RequestParam(required = false) @Nullable String next) {
    return pages.show(signInForm("", next));
  }

  @PostMapping("/sign-in")
  ModelAndView signIn(
      @Valid Credentials given,
      BindingResult binding,
      HttpServletRequest request,
      HttpServletResponse response) {
    return pages.submit(
        signInForm(given.username(), given.next()),
        binding,
        () -> {
          String username = given.username().strip();
          Viewer viewer =
              throttle
                  .guess(
                      username,
                      request.getRemoteAddr(),
                      () -> accounts.check(username, given.password()))
                  .orElseThrow(() ->
                      new Refusal(HttpStatus.UNAUTHORIZED, "The username or password is wrong."));
          Sessions.signIn(viewer, request, response);
          return given.next() != null && LOCAL_PATH.matcher(given.next()).matches()
              ? given.next()
              : "/users/" + viewer.userId();
        });
  }

  @GetMapping("/sign-up")
  ModelAndView signUp() {
    return pages.show(signUpForm(new UserInput("", "", null)));
  }

  @PostMapping("/sign-up")
  ModelAndView signUp(
      @Valid UserInput user,
      BindingResult binding,
      @RequestParam String password,
      HttpServletRequest request,
      HttpServletResponse response) {
    return pages.submit(
        signUpForm(user),
        binding,
        () -> {
          throttle.signUp(request.getRemoteAddr());
          return enter(accounts.signUp(user, password), request, response);
        });
  }

  @GetMapping("/invitations/{secret}")
  ModelAndView invitation(@PathVariable String secret) {
    return pages.show(invitationForm(secret));
  }

  @PostMapping("/invitations/{secret}")
  ModelAndView accept(
      @PathVariable String secret,
      @Valid Password given,
      BindingResult binding,
      HttpServletRequest request,
      HttpServletResponse response) {
    return pages.submit(
        invitationForm(secret),
        binding,
        () -> enter(invitations.accept(secret, given.password()), request, response));
  }

  private static String enter(
      Viewer viewer, HttpServletRequest request, HttpServletResponse response) {
    Sessions.signIn(viewer, request, response);
    return "/users/" + viewer.userId();
  }

  private static Form signInForm(String username, @Nullable String next) {
    return new Form("Sign in", "Sign in")
        .required(Form.Input.USERNAME, "username", "Username", username, "")
        .required(Form.Input.PASSWORD, "password", "Password", "", "")
        .hidden("next", next)
        .link("New here? Sign up", "/sign-up");
  }

  private static Form signUpForm(UserInput user) {
    return new Form("Sign up", "Sign up")
        .intro("Your username, name, concerts and reviews are public.")
        .required(
            Form.Input.USERNAME,
            "username",
            "Username",
            user.username(),
            "Letters, digits, dots and dashes.")
        .optional(
            Form.Input.TEXT, "name", "Name", user.name(), "Shown beside your concerts and reviews.")
        .required(Form.Input.NEW_PASSWORD, "password", "Password", "", PASSWORD_HINT)
        .link("Have an account? Sign in", "/sign-in");
  }

  private Form invitationForm(String secret) {
    return new Form("Choose a password", "Save and sign in")
        .intro("Your username is " + invitations.invitee(secret).username() + ".")
        .required(Form.Input.NEW_PASSWORD, "password", "Password", "", PASSWORD_HINT);
  }
}
