package dev.silovator.web;

import dev.silovator.SiloUnavailableException;
import dev.silovator.read.Callers;
import dev.silovator.read.Request;
import dev.silovator.settings.SiloProperties;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.core.Ordered;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseCookie;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.web.context.request.async.WebAsyncUtils;
import org.springframework.web.filter.OncePerRequestFilter;
import org.springframework.web.util.WebUtils;

/**
 * Scopes reads to the request, makes them include the position that the client sends, and answers a
 * write with its position. It goes outside all other filters, since signing in may write.
 */
public final class PositionFilter extends OncePerRequestFilter implements Ordered {
  static final String POSITION = "Silo-Position";
  static final String SOURCE = "Silo-Source";
  private static final Set<String> SAFE = Set.of("GET", "HEAD", "OPTIONS", "TRACE");

  private final Callers callers;
  private final Duration cookieLife;

  public PositionFilter(Callers callers, SiloProperties settings) {
    this.callers = callers;
    // Once max-staleness has passed, every reader sees the write.
    this.cookieLife = settings.maxStaleness().plusSeconds(5);
  }

  @Override
  public int getOrder() {
    return HIGHEST_PRECEDENCE + 10;
  }

  @Override
  protected boolean shouldNotFilterAsyncDispatch() {
    return false;
  }

  @Override
  protected void doFilterInternal(
      HttpServletRequest http, HttpServletResponse response, FilterChain chain)
      throws ServletException, IOException {
    if (callers.request() != null) {
      chain.doFilter(http, response);
      return;
    }
    try (Request request = callers.beginRequest()) {
      // The position is no input of the response, so it is read without being recorded.
      InputRecorder recorder = InputRecorder.find(http);
      Cookie cookie = WebUtils.getCookie(recorder == null ? http : recorder.getRequest(), POSITION);
      long claimed =
          Math.max(
              parse(http.getHeader(POSITION)), parse(cookie == null ? null : cookie.getValue()));
      if (claimed > 0) {
        callers.readAtLeast(claimed);
        WebAsyncUtils.getAsyncManager(http)
            .registerCallableInterceptor(POSITION, new CarriedPosition(callers, claimed));
      }
      Stamped stamped = new Stamped(http, response, request);
      chain.doFilter(http, stamped);
      if (!http.isAsyncStarted()) {
        stamped.beforeBody();
      }
    }
  }

  /** What cannot be read means the latest position, which is never wrong. */
  private static long parse(@Nullable String claimed) {
    if (claimed == null || claimed.isEmpty()) {
      return 0;
    }
    try {
      return Long.parseLong(claimed.strip());
    } catch (NumberFormatException e) {
      return Long.MAX_VALUE;
    }
  }

  static void stampSource(HttpServletResponse response, Request request) {
    String source = request.source().orElseThrow().label();
    response.setHeader(SOURCE, source);
    response.addHeader(
        "Server-Timing",
        "silo;desc="
            + source
            + ";dur="
            + BigDecimal.valueOf(request.elapsed().toNanos() / 1000, 3));
  }

  private final class Stamped extends BodyWatcher {
    private final HttpServletRequest http;
    private final Request request;
    private long commitsStamped = -1;
    private boolean sourced;

    Stamped(HttpServletRequest http, HttpServletResponse response, Request request) {
      super(response);
      this.http = http;
      this.request = request;
    }

    @Override
    ServletResponse beforeBody() {
      if (!isCommitted()) {
        if (!sourced && request.source().isPresent()) {
          sourced = true;
          stampSource(this, request);
        }
        // A repeated write may commit nothing, and its caller must still see the first.
        if (commitsStamped != request.commits()
            && (request.commits() > 0 || (!SAFE.contains(http.getMethod()) && getStatus() < 400))) {
          commitsStamped = request.commits();
          stampPosition(Long.toString(position()));
        }
      }
      return getResponse();
    }

    /** Where the write's position cannot be known, readers clamp the greatest to the latest. */
    private long position() {
      if (TransactionSynchronizationManager.isActualTransactionActive()
          && !TransactionSynchronizationManager.isCurrentTransactionReadOnly()) {
        return Long.MAX_VALUE;
      }
      try {
        return callers.current();
      } catch (SiloUnavailableException e) {
        return Long.MAX_VALUE;
      }
    }

    private void stampPosition(String position) {
      setHeader(POSITION, position);
      addHeader(
          HttpHeaders.SET_COOKIE,
          ResponseCookie.from(POSITION, position)
              .path("/")
              .maxAge(cookieLife)
              .httpOnly(true)
              .secure(http.isSecure())
              .sameSite("Lax")
              .build()
              .toString());
    }
  }
}
