package dev.silovator.worker.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.mongodb.MongoException;
import dev.silovator.build.ModelUnavailableException;
import dev.silovator.loop.Outage;
import dev.silovator.worker.job.Jobs;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.http.HttpStatus;
import tools.jackson.databind.json.JsonMapper;

/**
 * Answers everything under {@code /silo/}. As an early filter it is out of reach of the host's
 * message converters, controller advice, transactions and sign-in, and it does its own.
 */
public final class ConsoleFilter implements Filter {
  /** Where it is mounted, below the context path. */
  public static final String PATH = "/silo";

  private static final Logger log = LoggerFactory.getLogger(ConsoleFilter.class);
  private static final JsonMapper JSON = new JsonMapper();
  private static final String API = "/api/";
  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

  private final Access access;
  private final Api api;
  private final EventStream events;

  public ConsoleFilter(Access access, Api api, EventStream events) {
    this.access = access;
    this.api = api;
    this.events = events;
  }

  @Override
  public void doFilter(ServletRequest in, ServletResponse out, FilterChain chain)
      throws IOException {
    HttpServletRequest request = (HttpServletRequest) in;
    HttpServletResponse response = (HttpServletResponse) out;
    response.setHeader("Cache-Control", "no-store");
    response.setHeader("X-Content-Type-Options", "nosniff");
    response.setHeader("Content-Security-Policy", POLICY);
    response.setHeader("Referrer-Policy", "no-referrer");
    request.setCharacterEncoding(UTF_8.name());
    try {
      route(request, response);
    } catch (Refusal e) {
      refuse(response, e.status, e.getMessage());
    } catch (Jobs.NotFoundException e) {
      refuse(response, 404, e.getMessage());
    } catch (Jobs.AlreadyEndedException e) {
      refuse(response, 400, e.getMessage());
    } catch (MongoException e) {
      refuse(response, 503, "MongoDB does not answer: " + Outage.describe(e));
    } catch (DataAccessException | ModelUnavailableException e) {
      refuse(response, 503, "MySQL does not answer: " + Outage.describe(e));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      refuse(response, 503, "The worker is stopping.");
    } catch (RuntimeException e) {
      log.error("Could not answer {}.", request.getRequestURI(), e);
      refuse(response, 500, "The worker could not answer; its log says why.");
    }
  }

  private void route(HttpServletRequest request, HttpServletResponse response)
      throws IOException, InterruptedException {
    String path =
        (request.getServletPath() + requireNonNullElse(request.getPathInfo(), ""))
            .substring(PATH.length());
    if (!path.startsWith(API)) {
      Assets.send(path, response);
      return;
    }
    String route = request.getMethod() + " " + path.substring(API.length());
    if (route.equals("GET sign-in")) {
      send(response, "application/json", Map.of("passwords", access.takesPasswords()));
      return;
    }
    if (route.equals("POST sign-in")) {
      send(response, "application/json", Map.of("pass", signIn(request)));
      return;
    }
    if (!access.admits(request)) {

      throw new Refusal(401, "Send the worker's silo.worker.token as a bearer token, or sign in.");
    }
    if (route.equals("GET events")) {
      // A pass can end, so its holder has to show it again now and then.
      events.send(
          response, access.hasToken(request) ? Duration.ofDays(365) : Duration.ofMinutes(5));
    } else {
      send(response, "application/json", api.answer(route, new Call(request)));
    }
  }

  private String signIn(HttpServletRequest request) {
    // No other site can make a browser send this header, and so use up an admin's attempts.
    if (request.getHeader("Authorization") == null) {
      throw new Refusal(403, "Sign in from the console's own page.");
    }
    Call call = new Call(request);
    return access.signIn(
        requireNonNullElse(call.optional("name"), "").strip(),
        call.text("secret"),
        request.getRemoteAddr());
  }

  private static void refuse(HttpServletResponse response, int status, @Nullable String detail)
      throws IOException {
    response.setStatus(status);
    if (status == 401) {
      response.setHeader("WWW-Authenticate", "Bearer");
    }
    send(
        response,
        "application/problem+json",
        Map.of(
            "status",
            status,
            "title",
            HttpStatus.valueOf(status).getReasonPhrase(),
            "detail",
            String.valueOf(detail)));
  }

  private static void send(HttpServletResponse response, String type, Object body)
      throws IOException {
    response.setContentType(type);
    response.getOutputStream().write(JSON.writeValueAsBytes(body));
  }
}
