package dev.silovator.app.security;

import dev.silovator.app.web.Role;
import dev.silovator.app.web.Viewer;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpSession;
import java.util.stream.Stream;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.core.authority.SimpleGrantedAuthority;
import org.springframework.security.core.context.SecurityContext;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.web.context.HttpSessionSecurityContextRepository;

/** Makes a viewer known to Spring Security, for one request or for a session. */
final class Sessions {
  private Sessions() {}

  /** Starts a new session, so that nobody who knew the old one's id or CSRF token gains by it. */
  static void signIn(Viewer viewer, HttpServletRequest request, HttpServletResponse response) {
    signOut(request);
    remember(viewer, request, response);
  }

  static void remember(Viewer viewer, HttpServletRequest request, HttpServletResponse response) {
    new HttpSessionSecurityContextRepository().saveContext(actAs(viewer), request, response);
  }

  static void signOut(HttpServletRequest request) {
    HttpSession session = request.getSession(false);
    if (session != null) {
      session.invalidate();
    }
    SecurityContextHolder.clearContext();
  }

  static SecurityContext actAs(Viewer viewer) {
    SecurityContext context = SecurityContextHolder.createEmptyContext();
    context.setAuthentication(
        UsernamePasswordAuthenticationToken.authenticated(
            viewer,
            null,
            Stream.of(Role.values())
                .filter(viewer.role()::includes)
                .map(role -> new SimpleGrantedAuthority("ROLE_" + role))
                .toList()));
    SecurityContextHolder.setContext(context);
    return context;
  }
}
