package dev.silovator.app.security;

import dev.silovator.app.web.Role;
import io.swagger.v3.oas.annotations.Operation;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/users/{id}")
class AccessApi {
  record Grant(@NotNull Role role) {}

  record Invitation(String url, int daysValid) {}

  private final Accounts accounts;
  private final Invitations invitations;

  AccessApi(Accounts accounts, Invitations invitations) {
    this.accounts = accounts;
    this.invitations = invitations;
  }

  @Operation(summary = "Sets a user's role; for admins")
  @PutMapping("/role")
  Grant setRole(@PathVariable long id, @Valid @RequestBody Grant grant) {
    return new Grant(accounts.setRole(id, grant.role()).role());
  }

  @Operation(summary = "Makes a single-use link at which the user sets a password; for admins")
  @PostMapping("/invitation")
  @ResponseStatus(HttpStatus.CREATED)
  Invitation invite(@PathVariable long id) {
    return new Invitation(invitations.issue(id), Invitations.DAYS);
  }
}
