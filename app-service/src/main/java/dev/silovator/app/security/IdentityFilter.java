package dev.silovator.app.security;

import dev.silovator.app.web.Viewer;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Optional;
import org.springframework.http.HttpHeaders;
import org.springframework.security.web.util.matcher.RequestMatcher;
import org.springframework.web.filter.OncePerRequestFilter;

/**
 * Establishes who is asking. A bearer token counts alone, whatever cookies come with it. A session
 * is compared with its account before it does anything that a stranger could not, so a lost role or
 * a new password takes effect at once, while reading public pages runs no SQL.
 */
final class IdentityFilter extends OncePerRequestFilter {
  private static final String BEARER = "Bearer ";

  private final Tokens tokens;
  private final Accounts accounts;
  private final RequestMatcher privileged;

  IdentityFilter(Tokens tokens, Accounts accounts, RequestMatcher privileged) {
    this.tokens = tokens;
    this.accounts = accounts;
    this.privileged = privileged;
  }

  static boolean hasToken(HttpServletRequest request) {
    String header = request.getHeader(HttpHeaders.AUTHORIZATION);
    return header != null && header.regionMatches(true, 0, BEARER, 0, BEARER.length());
  }

  static void challenge(HttpServletResponse response, String reason) throws IOException {
    response.setHeader(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
    response.sendError(HttpServletResponse.SC_UNAUTHORIZED, reason);
  }

  @Override
  protected void doFilterInternal(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws ServletException, IOException {
    if (hasToken(request)) {
      Optional<Viewer> holder =
          tokens.holder(
              request.getHeader(HttpHeaders.AUTHORIZATION).substring(BEARER.length()).strip());
      if (holder.isEmpty()) {
        challenge(response, "The token is not known, or has been revoked.");
        return;
      }
      Sessions.actAs(holder.get());
    } else {
      Viewer remembered = Viewer.current();
      if (remembered != null && privileged.matches(request)) {
        refresh(remembered, request, response);
      }
    }
    chain.doFilter(request, response);
  }

  private void refresh(
      Viewer remembered, HttpServletRequest request, HttpServletResponse response) {
    Viewer now = accounts.find(remembered.userId()).orElse(null);
    if (now == null || !now.passwordStamp().equals(remembered.passwordStamp())) {
      Sessions.signOut(request);
    } else if (!now.equals(remembered)) {
      Sessions.remember(now, request, response);
    }
  }
}
