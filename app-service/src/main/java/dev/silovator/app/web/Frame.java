package dev.silovator.app.web;

import dev.silovator.SiloRequest;
import dev.silovator.SiloSource;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.springframework.security.web.csrf.CsrfToken;

/** What the layout needs to know of the request. */
public final class Frame {
  private final HttpServletRequest request;
  private final SiloRequest reads;
  private final @Nullable Viewer viewer = Viewer.current();

  Frame(HttpServletRequest request, SiloRequest reads) {
    this.request = request;
    this.reads = reads;
  }

  /** Returns the signed-in user's id, or null. */
  public @Nullable Long userId() {
    return viewer == null ? null : viewer.accountId();
  }

  public String path() {
    return request.getRequestURI();
  }

  public boolean is(Role role) {
    return viewer != null && viewer.role().includes(role);
  }

  /** Returns the token for a form. This starts a session, so a stranger's page must not ask. */
  public String csrf() {
    return request.getAttribute(CsrfToken.class.getName()) instanceof CsrfToken token
        ? token.getToken()
        : "";
  }

  /** Says where the page's data came from, and how long that took. */
  public String provenance() {
    return reads
        .source()
        .map(source ->
            String.format(
                Locale.ROOT,
                "Data from %s in %.2f ms",
                describe(source),
                reads.elapsed().toNanos() / 1e6))
        .orElse("This page reads no silo");
  }

  private static String describe(SiloSource source) {
    return switch (source) {
      case MEMORY -> "memory";
      case STORE -> "MongoDB";
      case MODEL -> "MySQL";
      case STALE -> "an old copy, as MySQL did not answer,";
    };
  }
}
