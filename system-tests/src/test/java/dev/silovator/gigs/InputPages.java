package dev.silovator.gigs;

import dev.silovator.Silo;
import dev.silovator.SiloResponse;
import dev.silovator.SiloTenants;
import jakarta.servlet.Filter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.core.Ordered;
import org.springframework.http.ResponseEntity;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.CookieValue;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.ModelAttribute;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestAttribute;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Routes that each read one presenter and one other kind of input. */
@RestController
@ConditionalOnBooleanProperty("input-pages")
@SiloResponse(open = true)
@RequestMapping("/inputs/{artistId}")
public class InputPages {
  public static final AtomicReference<String> TENANT = new AtomicReference<>("first");
  private static final ThreadLocal<String> FILTER_VALUE = new ThreadLocal<>();

  public final AtomicInteger renderCount = new AtomicInteger();
  public final AtomicInteger filterCount = new AtomicInteger();
  private final Silo<Long, ArtistCard> cards;
  private final JdbcClient jdbc;

  InputPages(Silo<Long, ArtistCard> cards, JdbcClient jdbc) {
    this.cards = cards;
    this.jdbc = jdbc;
  }

  @ModelAttribute
  ArtistCard readCard(@PathVariable long artistId) {
    renderCount.incrementAndGet();
    return cards.get(artistId);
  }

  @GetMapping("/plain")
  String getPlain() {
    return "plain";
  }

  @GetMapping("/entity")
  ResponseEntity<List<String>> getEntity() {
    return ResponseEntity.ok(List.of("entity"));
  }

  @GetMapping("/header")
  String getHeader(@RequestHeader(name = "HX-Request", defaultValue = "none") String value) {
    return value;
  }

  @GetMapping("/all-headers")
  String getAllHeaders(@RequestHeader Map<String, String> headers) {
    return headers.toString();
  }

  @GetMapping("/cookie")
  String getCookie(@CookieValue(defaultValue = "none") String theme) {
    return theme;
  }

  @GetMapping("/locale")
  String getLocale(Locale locale) {
    return locale.toString();
  }

  @GetMapping("/thread-local")
  String getThreadLocal() {
    return "value " + FILTER_VALUE.get();
  }

  @GetMapping("/attribute")
  String getAttribute(@RequestAttribute(required = false) String filterValue) {
    return "value " + filterValue;
  }

  @GetMapping("/sql")
  String queryVenue(@RequestParam long venueId) {
    return jdbc.sql("select name from venue where id = ?")
        .param(venueId)
        .query(String.class)
        .single();
  }

  @GetMapping("/sql-on-pool")
  String queryVenueOnPool(@RequestParam long venueId) {
    return CompletableFuture.supplyAsync(() -> queryVenue(venueId)).join();
  }

  @GetMapping("/headers")
  String setHeaders(HttpServletResponse response) {
    response.setHeader("Content-Encoding", "br");
    response.setLocale(Locale.FRENCH);
    response.addHeader("X-Appended", "handler");
    response.setHeader("X-Replaced", "handler");
    response.setHeader("X-Removed", null);
    return "encoded";
  }

  @GetMapping("/declared")
  String addHeader(HttpServletRequest request, HttpServletResponse response) {
    for (String value : request.getParameterValues("value")) {
      response.addHeader(request.getParameter("name"), value);
    }
    return "declared";
  }

  /** The tenant comes from no part of the request, and all tenants have the same rows. */
  @Bean
  @ConditionalOnBooleanProperty("input-pages.tenants")
  static SiloTenants tenants() {
    return new SiloTenants() {
      @Override
      public String getCurrentTenant() {
        return TENANT.get();
      }

      @Override
      public <T> T callAsTenant(String tenant, Supplier<T> task) {
        return task.get();
      }
    };
  }

  /** Passes on the header that parameter {@code read} names, or a generated id. */
  @Bean
  FilterRegistrationBean<Filter> inputFilter() {
    FilterRegistrationBean<Filter> registration =
        new FilterRegistrationBean<>((request, servletResponse, chain) -> {
          HttpServletResponse response = (HttpServletResponse) servletResponse;
          int count = filterCount.incrementAndGet();
          String header = request.getParameter("read");
          String value = header == null ? null : ((HttpServletRequest) request).getHeader(header);
          if (request.getParameter("generate") != null) {
            value = "id" + count;
          }
          if (value != null && (header == null || header.equals("X-Request-Id"))) {
            response.setHeader("X-Id", value);
          }
          List.of("X-Appended", "X-Replaced", "X-Removed")
              .forEach(name -> response.setHeader(name, "filter"));
          request.setAttribute("filterValue", value);
          FILTER_VALUE.set(value);
          try {
            chain.doFilter(request, response);
          } finally {
            FILTER_VALUE.remove();
          }
        });
    registration.setOrder(Ordered.HIGHEST_PRECEDENCE);
    return registration;
  }
}
