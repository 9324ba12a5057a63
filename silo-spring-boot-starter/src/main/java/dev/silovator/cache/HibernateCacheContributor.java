package dev.silovator.cache;

import org.hibernate.cache.internal.NoCachingRegionFactory;
import org.hibernate.cache.spi.CacheImplementor;
import org.hibernate.cache.spi.RegionFactory;
import org.hibernate.engine.spi.CacheInitiator;
import org.hibernate.service.spi.SessionFactoryServiceContributor;
import org.hibernate.service.spi.SessionFactoryServiceInitiatorContext;
import org.hibernate.service.spi.SessionFactoryServiceRegistryBuilder;

/**
 * Makes the second-level cache of each session factory obey {@link CacheBypass}. Hibernate finds it
 * with {@link java.util.ServiceLoader}. A session's cache mode would not do: query hints override
 * it, and a service can open a session of its own.
 */
public final class HibernateCacheContributor implements SessionFactoryServiceContributor {
  @Override
  public void contribute(SessionFactoryServiceRegistryBuilder registry) {
    registry.addInitiator(
        new CacheInitiator() {
          @Override
          public CacheImplementor initiateService(SessionFactoryServiceInitiatorContext context) {
            return context.getServiceRegistry().getService(RegionFactory.class)
                    instanceof NoCachingRegionFactory
                ? super.initiateService(context)
                : new BypassableCaching(context.getSessionFactory());
          }
        });
  }
}
