package dev.silovator.app.web;

import java.io.Serializable;
import java.security.Principal;
import org.jspecify.annotations.Nullable;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.context.SecurityContextHolder;

/**
 * Who is making the request.
 *
 * @param accountId null for the holder of the admin token, who has no account
 * @param passwordStamp changes with the password, which ends the sessions begun before
 */
public record Viewer(@Nullable Long accountId, String username, Role role, String passwordStamp)
    implements Serializable, Principal {

  /** Returns the viewer of this thread's request, or null for a stranger. */
  public static @Nullable Viewer current() {
    Authentication authentication = SecurityContextHolder.getContext().getAuthentication();
    return authentication != null && authentication.getPrincipal() instanceof Viewer viewer
        ? viewer
        : null;
  }

  /** Returns the account's id, for a request that makes no sense without one. */
  public long userId() {
    if (accountId == null) {
      throw Refusal.forbidden("The admin token has no account of its own; sign in as a user.");
    }
    return accountId;
  }

  @Override
  public String getName() {
    return username;
  }
}
