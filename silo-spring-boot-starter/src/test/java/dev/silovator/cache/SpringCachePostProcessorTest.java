package dev.silovator.cache;

import static dev.silovator.cache.CacheBypass.callWithoutCaches;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collection;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.cache.Cache;
import org.springframework.cache.CacheManager;
import org.springframework.cache.concurrent.ConcurrentMapCache;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;

class SpringCachePostProcessorTest {

  record FinalManager(Cache cache) implements CacheManager {
    @Override
    public Cache getCache(String name) {
      return cache;
    }

    @Override
    public Collection<String> getCacheNames() {
      return List.of(cache.getName());
    }
  }

  @Test
  void cacheBeanAndManagerOfFinalClassAreBypassed() {
    try (AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext()) {
      context.registerBean(
          SpringCachePostProcessor.class,
          () -> new SpringCachePostProcessor(context.getBeanFactory()));
      context.registerBean(ConcurrentMapCache.class, () -> new ConcurrentMapCache("bean"));
      context.registerBean(
          CacheManager.class, () -> new FinalManager(new ConcurrentMapCache("managed")));
      context.refresh();

      for (Cache cache :
          List.of(
              context.getBean(ConcurrentMapCache.class),
              context.getBean(CacheManager.class).getCache("managed"))) {
        cache.put("key", "cached");
        assertThat(callWithoutCaches(() -> cache.get("key", () -> "loaded"))).isEqualTo("loaded");
        assertThat(cache.get("key", String.class)).isEqualTo("cached");
      }
    }
  }
}
