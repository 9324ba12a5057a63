package dev.silovator.bench.cache;

import dev.silovator.build.Model;
import dev.silovator.read.ModelSilo;
import dev.silovator.read.Silos;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.binder.MeterBinder;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.Primary;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.HandlerMapping;
import org.springframework.web.servlet.ModelAndView;
import org.springframework.web.servlet.handler.MappedInterceptor;

/** Added to the site's own jar, with silos off, this makes it a site that is cached in Redis. */
@Import(OnRedis.class)
public final class CachedSite {
  @Bean
  @Primary
  Silos cachedSilos(CachedArtists artists, Model model) {
    return silo ->
        switch (silo.name()) {
          case CachedArtists.ATTENDANCE -> new CachedSilo(silo.name(), artists::attendance);
          case CachedArtists.PAGE -> new CachedSilo(silo.name(), artists::page);
          default -> new ModelSilo(silo, model);
        };
  }

  @Bean
  MappedInterceptor evictions(CachedArtists artists, JdbcClient jdbc) {
    return new MappedInterceptor(
        new String[] {"/api/concerts/*/attendances/*"}, new Evictions(artists, jdbc));
  }

  /** Under the name that silos use, so that both sides are checked alike. */
  @Bean
  MeterBinder misses(CachedArtists artists) {
    return registry ->
        FunctionCounter.builder("silo.reads", artists, CachedArtists::misses)
            .tag("source", "model")
            .register(registry);
  }

  private record Evictions(CachedArtists artists, JdbcClient jdbc) implements HandlerInterceptor {
    @Override
    public void postHandle(
        HttpServletRequest request,
        HttpServletResponse response,
        Object handler,
        @Nullable ModelAndView view) {
      Map<?, ?> path =
          (Map<?, ?>) request.getAttribute(HandlerMapping.URI_TEMPLATE_VARIABLES_ATTRIBUTE);
      jdbc.sql("select artist_id from performance where concert_id = ?")
          .param(path.get("id"))
          .query((row, n) -> row.getLong(1))
          .list()
          .forEach(artists::evict);
    }
  }
}
