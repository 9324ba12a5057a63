package dev.silovator.cache;

import com.github.benmanes.caffeine.cache.Caffeine;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.aop.support.AopUtils;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.cache.Cache;
import org.springframework.cache.CacheManager;
import org.springframework.cache.interceptor.CacheAspectSupport;
import org.springframework.cache.interceptor.CacheOperation;
import org.springframework.cache.interceptor.CacheOperationSource;
import org.springframework.cache.support.NoOpCache;
import org.springframework.core.PriorityOrdered;
import org.springframework.util.ClassUtils;

/**
 * Makes Spring's cache annotations, {@link CacheManager} beans and their caches obey {@link
 * CacheBypass}. It has priority because the cache interceptor is created with other
 * post-processors.
 */
public final class SpringCachePostProcessor implements BeanPostProcessor, PriorityOrdered {
  private static final Logger log = LoggerFactory.getLogger(SpringCachePostProcessor.class);
  private static final Cache EMPTY_CACHE = new NoOpCache("empty");
  private static final Set<String> METADATA_METHODS = Set.of("getName", "getNativeCache");

  private final ConfigurableListableBeanFactory beans;

  /** By identity. A proxy maps to itself, because one manager may return another's caches. */
  private final Map<Cache, Cache> proxiesByCache =
      Caffeine.newBuilder().weakKeys().weakValues().<Cache, Cache>build().asMap();

  public SpringCachePostProcessor(ConfigurableListableBeanFactory beans) {
    this.beans = beans;
  }

  @Override
  public int getOrder() {
    return LOWEST_PRECEDENCE;
  }

  @Override
  public Object postProcessAfterInitialization(Object bean, String beanName) {
    return switch (bean) {
      case CacheAspectSupport aspect -> {
        CacheOperationSource source = aspect.getCacheOperationSource();
        if (source != null) {
          aspect.setCacheOperationSource(new BypassableOperationSource(source));
        }
        yield aspect;
      }
      case CacheManager manager when canReplace(bean, beanName) -> createManagerProxy(manager);
      case Cache cache when canReplace(bean, beanName) -> getCacheProxy(cache);
      default -> bean;
    };
  }

  /** A bean that is declared by its final class may be injected by that class. */
  private boolean canReplace(Object bean, String beanName) {
    if (DelegatingProxies.canSubclass(bean.getClass())
        || !beans.containsBeanDefinition(beanName)
        || beans.getMergedBeanDefinition(beanName).getResolvableType().toClass()
            != bean.getClass()) {
      return true;
    }
    log.warn(
        "Builds cannot bypass direct calls to the cache bean {}, because it is declared as the final class {}. Declare it as a CacheManager or Cache.",
        beanName,
        bean.getClass().getName());
    return false;
  }

  private Object createManagerProxy(CacheManager manager) {
    return DelegatingProxies.createProxy(
        manager,
        (_, method, arguments) -> {
          Object result = AopUtils.invokeJoinpointUsingReflection(manager, method, arguments);
          return result instanceof Cache cache && method.getName().equals("getCache")
              ? getCacheProxy(cache)
              : result;
        });
  }

  private Cache getCacheProxy(Cache cache) {
    Cache proxy = proxiesByCache.get(cache);
    if (proxy == null) {
      proxy = proxiesByCache.computeIfAbsent(cache, SpringCachePostProcessor::createCacheProxy);
      proxiesByCache.put(proxy, proxy);
    }
    return proxy;
  }

  private static Cache createCacheProxy(Cache cache) {
    return (Cache)
        DelegatingProxies.createProxy(
            cache,
            (_, method, arguments) -> {
              Method operation = CacheBypass.isActive() ? findCacheOperation(method) : null;
              return operation == null
                  ? AopUtils.invokeJoinpointUsingReflection(cache, method, arguments)
                  : AopUtils.invokeJoinpointUsingReflection(EMPTY_CACHE, operation, arguments);
            });
  }

  private static @Nullable Method findCacheOperation(Method method) {
    return METADATA_METHODS.contains(method.getName())
        ? null
        : ClassUtils.getMethodIfAvailable(
            Cache.class, method.getName(), method.getParameterTypes());
  }

  /** Hides the annotations, which also covers caches that a custom resolver creates by itself. */
  private record BypassableOperationSource(CacheOperationSource delegate)
      implements CacheOperationSource {
    @Override
    public boolean isCandidateClass(Class<?> targetClass) {
      return delegate.isCandidateClass(targetClass);
    }

    @Override
    public boolean hasCacheOperations(Method method, @Nullable Class<?> targetClass) {
      return delegate.hasCacheOperations(method, targetClass);
    }

    @Override
    public @Nullable Collection<CacheOperation> getCacheOperations(
        Method method, @Nullable Class<?> targetClass) {
      return CacheBypass.isActive() ? null : delegate.getCacheOperations(method, targetClass);
    }
  }
}
