package dev.silovator.bench.cache;

import org.springframework.cache.CacheManager;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.cache.caffeine.CaffeineCacheManager;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;

/** Keeps {@link CachedArtists} in Caffeine, bounded as the memory tier is. */
@EnableCaching
@Import(CachedArtists.class)
public final class OnCaffeine {
  @Bean
  CacheManager cacheManager() {
    CaffeineCacheManager caches = new CaffeineCacheManager();
    caches.setCacheSpecification("maximumSize=100000");
    return caches;
  }
}
