package dev.silovator.cache;

import java.lang.reflect.Proxy;
import org.hibernate.cache.internal.EnabledCaching;
import org.hibernate.cache.spi.QueryResultsCache;
import org.hibernate.cache.spi.access.CollectionDataAccess;
import org.hibernate.cache.spi.access.EntityDataAccess;
import org.hibernate.cache.spi.access.NaturalIdDataAccess;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.metamodel.model.domain.NavigableRole;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.support.AopUtils;

/** Hibernate's caches, which miss and discard loaded values during a {@link CacheBypass}. */
// Serializable only through Hibernate's Service interface. The deprecated methods are the ones from
// which Hibernate's persisters get their caches.
@SuppressWarnings({"serial", "deprecation"})
final class BypassableCaching extends EnabledCaching {

  BypassableCaching(SessionFactoryImplementor sessionFactory) {
    super(sessionFactory);
  }

  @Override
  public @Nullable EntityDataAccess getEntityRegionAccess(NavigableRole role) {
    return decorate(EntityDataAccess.class, super.getEntityRegionAccess(role));
  }

  @Override
  public @Nullable NaturalIdDataAccess getNaturalIdCacheRegionAccessStrategy(NavigableRole role) {
    return decorate(NaturalIdDataAccess.class, super.getNaturalIdCacheRegionAccessStrategy(role));
  }

  @Override
  public @Nullable CollectionDataAccess getCollectionRegionAccess(NavigableRole role) {
    return decorate(CollectionDataAccess.class, super.getCollectionRegionAccess(role));
  }

  /** Hibernate calls this for each query, so only a build pays for the proxy. */
  @Override
  public @Nullable QueryResultsCache getQueryResultsCache(@Nullable String regionName) {
    QueryResultsCache cache = super.getQueryResultsCache(regionName);
    return CacheBypass.isActive() ? decorate(QueryResultsCache.class, cache) : cache;
  }

  /** Locks and evictions still reach {@code cache}, so the application's entries stay valid. */
  private static <T> @Nullable T decorate(Class<T> type, @Nullable T cache) {
    if (cache == null) {
      return null;
    }
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (_, method, arguments) ->
                switch (CacheBypass.isActive() ? method.getName() : "") {
                  case "get" -> null;
                  case "contains", "put", "putFromLoad" -> false;
                  default -> AopUtils.invokeJoinpointUsingReflection(cache, method, arguments);
                }));
  }
}
