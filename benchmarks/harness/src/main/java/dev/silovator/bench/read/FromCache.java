package dev.silovator.bench.read;

import dev.silovator.bench.Contexts;
import dev.silovator.bench.Run;
import dev.silovator.bench.cache.CachedArtists;
import dev.silovator.bench.cache.OnCaffeine;
import dev.silovator.bench.cache.OnRedis;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Import;

/** Calls a {@code @Cacheable} method through its proxy. */
@SuppressWarnings("NullAway.Init") // JMH calls open first.
public abstract class FromCache extends Reader {
  private final Class<?> application;
  private CachedArtists cached;
  private long missesBefore;

  FromCache(Class<?> application) {
    this.application = application;
  }

  /** In this JVM. */
  public static class InCaffeine extends FromCache {
    public InCaffeine() {
      super(WithCaffeine.class);
    }

    @EnableAutoConfiguration
    @Import(OnCaffeine.class)
    record WithCaffeine() {}
  }

  /** In the run's Redis. */
  public static class InRedis extends FromCache {
    public InRedis() {
      super(WithRedis.class);
    }

    @EnableAutoConfiguration
    @Import(OnRedis.class)
    record WithRedis() {}
  }

  @Override
  ConfigurableApplicationContext start() {
    ConfigurableApplicationContext context = Contexts.start(application, "--silo.enabled=false");
    cached = context.getBean(CachedArtists.class);
    return context;
  }

  @Override
  final long read(Long artist) {
    return cached.attendance(artist).totalNumUsersSeenLive();
  }

  @Override
  void filled() {
    missesBefore = cached.misses();
  }

  @Override
  void checkSources() {
    long misses = cached.misses() - missesBefore;
    Run.check(misses == 0, "%d reads missed the cache.", misses);
  }
}
