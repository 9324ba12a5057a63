package dev.silovator.inputs.code;

import dev.silovator.SiloHarmless;
import dev.silovator.inputs.code.Catalog.Item;
import dev.silovator.inputs.code.Catalog.Items;
import jakarta.annotation.PostConstruct;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.aspectj.lang.ProceedingJoinPoint;
import org.aspectj.lang.annotation.Around;
import org.aspectj.lang.annotation.Aspect;
import org.slf4j.LoggerFactory;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.context.annotation.Scope;
import org.springframework.context.annotation.ScopedProxyMode;
import org.springframework.context.i18n.LocaleContextHolder;
import org.springframework.scheduling.annotation.Async;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.service.annotation.GetExchange;

/** The beans that the scanned methods call. */
final class Services {
  private Services() {}

  interface Greeter {
    String greet();
  }

  @Transactional
  static class LocalizedGreeter implements Greeter {
    @Override
    public String greet() {
      return LocaleContextHolder.getLocale().getLanguage();
    }
  }

  static class ItemService {
    private final Items items;

    ItemService(Items items) {
      this.items = items;
    }

    @Transactional(readOnly = true)
    @Timed
    public List<Item> listItems() {
      return items.findAll();
    }

    @Cacheable("names")
    public String findName(UUID id) {
      return items.findById(id).orElseThrow().getName();
    }

    @Transactional
    public void rename(Item item) {
      item.name = SecurityContextHolder.getContext().getAuthentication().getName() + Instant.now();
    }

    @Async
    public CompletableFuture<Long> countAsync() {
      return CompletableFuture.completedFuture(items.count());
    }

    @Translated
    public String getTitle() {
      return "title";
    }
  }

  @Retention(RetentionPolicy.RUNTIME)
  @interface Timed {}

  @Retention(RetentionPolicy.RUNTIME)
  @interface Translated {}

  @Aspect
  static class Aspects {
    @Around("@annotation(dev.silovator.inputs.code.Services.Timed)")
    Object logDuration(ProceedingJoinPoint call) throws Throwable {
      long startMillis = System.currentTimeMillis();
      try {
        return call.proceed();
      } finally {
        LoggerFactory.getLogger(Aspects.class)
            .debug("{} took {}", call.getSignature(), System.currentTimeMillis() - startMillis);
      }
    }

    @Around("@annotation(dev.silovator.inputs.code.Services.Translated)")
    Object translate(ProceedingJoinPoint call) throws Throwable {
      return call.proceed() + "." + LocaleContextHolder.getLocale();
    }
  }

  @Scope(value = "request", proxyMode = ScopedProxyMode.TARGET_CLASS)
  static class Basket {
    public int countItems() {
      return 1;
    }
  }

  interface RatesClient {
    @GetExchange("/rates")
    String getRates();
  }

  /** Is filled at startup; its reader runs no SQL. */
  static class PreloadedNames {
    private final Items items;
    private final Map<UUID, String> names = new HashMap<>();

    PreloadedNames(Items items) {
      this.items = items;
    }

    @PostConstruct
    void load() {
      items.findAll().forEach(item -> names.put(item.id, item.getName()));
    }

    String getName(UUID id) {
      return names.get(id);
    }
  }

  static class PolledRates {
    private final RatesClient client;
    private volatile String rates = "";

    PolledRates(RatesClient client) {
      this.client = client;
    }

    void poll() {
      rates = client.getRates();
    }

    String getRates() {
      return rates;
    }
  }

  static class Memo<K, V> {
    private final Map<K, V> values = new ConcurrentHashMap<>();

    V get(K key, Function<K, V> loader) {
      return values.computeIfAbsent(key, loader);
    }
  }

  /** Implements a JDK interface that unrelated code calls. */
  static class Timestamper implements Function<String, String> {
    @Override
    public String apply(String text) {
      return text + Instant.now();
    }

    @Override
    public String toString() {
      return LocaleContextHolder.getLocale().toString();
    }
  }

  @SiloHarmless
  static class HarmlessGreeter {
    String greet() {
      return LocaleContextHolder.getLocale().getLanguage();
    }
  }
}
