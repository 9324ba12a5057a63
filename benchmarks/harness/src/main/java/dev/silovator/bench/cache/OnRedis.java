package dev.silovator.bench.cache;

import org.springframework.cache.CacheManager;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.data.redis.cache.RedisCacheConfiguration;
import org.springframework.data.redis.cache.RedisCacheManager;
import org.springframework.data.redis.cache.RedisCacheWriter;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.data.redis.serializer.JacksonJsonRedisSerializer;
import org.springframework.data.redis.serializer.RedisSerializationContext.SerializationPair;

/** Keeps {@link CachedArtists} in Redis, as JSON of a known type. */
@EnableCaching
@Import(CachedArtists.class)
public final class OnRedis {
  @Bean
  CacheManager cacheManager(RedisConnectionFactory redis) {
    // An eviction is done when its write is answered, so that writers read their own writes.
    return RedisCacheManager.builder(
            RedisCacheWriter.create(redis, writer -> writer.immediateWrites()))
        .withCacheConfiguration(CachedArtists.ATTENDANCE, holding(AttendanceValue.class))
        .withCacheConfiguration(CachedArtists.PAGE, holding(PageValue.class))
        .build();
  }

  private static RedisCacheConfiguration holding(Class<?> type) {
    return RedisCacheConfiguration.defaultCacheConfig()
        .serializeValuesWith(
            SerializationPair.fromSerializer(new JacksonJsonRedisSerializer<>(type)));
  }
}
