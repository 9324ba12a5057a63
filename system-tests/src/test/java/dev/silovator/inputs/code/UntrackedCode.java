package dev.silovator.inputs.code;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.silovator.inputs.code.Catalog.Item;
import dev.silovator.inputs.code.Catalog.Items;
import dev.silovator.inputs.code.Catalog.Members;
import dev.silovator.inputs.code.Catalog.Notices;
import dev.silovator.inputs.code.Catalog.Offer;
import dev.silovator.inputs.code.Services.Basket;
import dev.silovator.inputs.code.Services.Greeter;
import dev.silovator.inputs.code.Services.ItemService;
import dev.silovator.inputs.code.Services.Memo;
import dev.silovator.inputs.code.Services.PreloadedNames;
import dev.silovator.inputs.code.Services.RatesClient;
import dev.silovator.inputs.code.Services.Timestamper;
import dev.silovator.scan.Finding.Kind;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import jakarta.servlet.http.HttpServletRequest;
import java.io.File;
import java.io.IOException;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.MonthDay;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.context.MessageSource;
import org.springframework.context.annotation.Lazy;
import org.springframework.context.support.MessageSourceAccessor;
import org.springframework.data.mongodb.core.MongoTemplate;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.web.client.RestClient;
import org.springframework.web.client.RestTemplate;
import org.springframework.web.context.request.RequestContextHolder;
import tools.jackson.databind.json.JsonMapper;

/** Each public method reads one kind of input. The methods are scanned and never run. */
@SuppressWarnings({"JavaUtilDate", "JavaTimeDefaultTimeZone"})
class UntrackedCode {
  @Retention(RetentionPolicy.RUNTIME)
  @interface Reads {
    Kind value();
  }

  private static final Logger log = LoggerFactory.getLogger(UntrackedCode.class);
  private static final Clock SYSTEM_CLOCK = Clock.system(ZoneId.of("Asia/Tokyo"));
  private static final ThreadLocal<String> USER = new ThreadLocal<>();
  private static final ThreadLocal<String> CURRENCY = ThreadLocal.withInitial(() -> "EUR");
  private static final ScopedValue<String> REGION = ScopedValue.newInstance();
  private static final Map<String, Integer> COUNTS = new HashMap<>();

  @Autowired Items items;
  @Autowired Members members;
  @Autowired Catalog.Offers offers;
  @Autowired Services.PolledRates polledRates;
  @Autowired Notices notices;
  @Autowired ItemService service;
  @Autowired Greeter greeter;
  @Autowired @Lazy Greeter lazyGreeter;
  @Autowired ObjectProvider<Greeter> greeters;
  @Autowired Supplier<Locale> localeSupplier;
  @Autowired Timestamper timestamper;
  @Autowired Basket basket;
  @Autowired RatesClient rates;
  @Autowired PreloadedNames preloadedNames;
  @Autowired MessageSource messages;
  @Autowired JdbcTemplate jdbc;

  private final Map<String, List<Item>> itemsByName = new ConcurrentHashMap<>();
  private final Cache<String, List<Item>> cache = Caffeine.newBuilder().build();
  private final LoadingCache<String, List<Item>> loadingCache =
      Caffeine.newBuilder().build(name -> items.findByName(name));
  private final Memo<String, List<Item>> memo = new Memo<>();
  private long itemCount;

  @Reads(Kind.SYSTEM_DATE)
  public Object readsLocalDate() {
    return LocalDate.now();
  }

  @Reads(Kind.SYSTEM_DATE)
  public Object readsDateByMethodReference() {
    return Optional.<YearMonth>empty().orElseGet(YearMonth::now);
  }

  @Reads(Kind.SYSTEM_DATE)
  public Object readsDateOfStaticClock() {
    return MonthDay.now(SYSTEM_CLOCK);
  }

  @Reads(Kind.SYSTEM_DATE)
  public Object callsRepositoryDefaultMethod() {
    return items.findNamedAfterToday();
  }

  @Reads(Kind.SYSTEM_DATE)
  public Object loadsEntityWithPostLoad() {
    return members.findAll();
  }

  @Reads(Kind.SYSTEM_DATE)
  public Object callsSealedSubtype(Period period) {
    return period.isCurrent();
  }

  @Reads(Kind.SYSTEM_TIME)
  public Object callsOverrideInEntitySubclass(Offer offer) {
    return offer.isOnSale();
  }

  @Reads(Kind.SYSTEM_TIME)
  public Object createsDate() {
    return new Date();
  }

  @Reads(Kind.SYSTEM_TIME)
  public Object readsCalendar() {
    return Calendar.getInstance().get(Calendar.HOUR);
  }

  @Reads(Kind.SYSTEM_TIME)
  public Object readsSystemClock() {
    return Clock.systemUTC().millis();
  }

  @Reads(Kind.SYSTEM_TIME)
  public Object logsAndReturnsTime() {
    long now = System.currentTimeMillis();
    log.info("{}", now);
    return now;
  }

  @Reads(Kind.SYSTEM_TIME)
  public Object branchesOnTime(long deadline, String before, String after) {
    String result = before;
    if (System.currentTimeMillis() > deadline) {
      log.info("Expired");
      result = after;
    }
    return result;
  }

  @Reads(Kind.SYSTEM_TIME)
  public Object logsResultOfMethodWithSideEffect() {
    List<Object> values = new ArrayList<>();
    log.info("{}", addTime(values));
    return values;
  }

  @Reads(Kind.SYSTEM_TIME)
  public Object readsTimeInsideTimer() {
    return new SimpleMeterRegistry().timer("a").record(() -> Instant.now().toString());
  }

  @Reads(Kind.SYSTEM_TIME)
  public Object callsLambdaInStaticField() {
    return OrdinaryCode.TIMESTAMP.get();
  }

  @Reads(Kind.SYSTEM_TIME)
  public Object passesFunctionBeanToStream() {
    return Stream.of("a").map(timestamper).toList();
  }

  @Reads(Kind.SYSTEM_TIME)
  public Object callsObjectInList() {
    return List.<Rule>of(new ExpiryRule()).getFirst().test();
  }

  @Reads(Kind.SYSTEM_TIME)
  public Object callsEnumConstantBody(Status status) {
    return status.isOpen();
  }

  @Reads(Kind.SYSTEM_TIME)
  public Object passesAnonymousRowMapper() {
    return jdbc.query(
        "select 1",
        new RowMapper<Instant>() {
          @Override
          public Instant mapRow(ResultSet row, int index) {
            return Instant.now();
          }
        });
  }

  @Reads(Kind.CALLER_CONTEXT)
  public Object callsInterfaceThroughProxy() {
    return greeter.greet();
  }

  @Reads(Kind.CALLER_CONTEXT)
  public Object callsLazyBean() {
    return lazyGreeter.greet();
  }

  @Reads(Kind.CALLER_CONTEXT)
  public Object callsBeanOfProvider() {
    return greeters.getObject().greet();
  }

  @Reads(Kind.CALLER_CONTEXT)
  public Object callsLambdaBean() {
    return localeSupplier.get();
  }

  @Reads(Kind.CALLER_CONTEXT)
  public Object callsRepositoryFragment() {
    return items.findLocalized();
  }

  @Reads(Kind.CALLER_CONTEXT)
  public Object queriesByPrincipal() {
    return items.findOwn();
  }

  @Reads(Kind.CALLER_CONTEXT)
  public Object loadsConvertedAttribute() {
    return notices.findAll();
  }

  @Reads(Kind.CALLER_CONTEXT)
  public Object callsAdvisedMethod() {
    return service.getTitle();
  }

  @Reads(Kind.CALLER_CONTEXT)
  public Object readsSecurityContext() {
    return SecurityContextHolder.getContext().getAuthentication();
  }

  @Reads(Kind.CALLER_CONTEXT)
  public Object readsRequestAttributes() {
    return RequestContextHolder.currentRequestAttributes();
  }

  @Reads(Kind.CALLER_CONTEXT)
  public Object readsRequest(HttpServletRequest request) {
    return request.getHeader("Host");
  }

  @Reads(Kind.CALLER_CONTEXT)
  public Object callsRequestScopedBean() {
    return basket.countItems();
  }

  @Reads(Kind.CALLER_CONTEXT)
  public Object readsMessageInContextLocale() {
    return new MessageSourceAccessor(messages).getMessage("title");
  }

  @Reads(Kind.CALLER_CONTEXT)
  public Object readsThreadLocal() {
    return USER.get();
  }

  @Reads(Kind.CALLER_CONTEXT)
  public Object readsThreadLocalWithDefault() {
    if (USER.get() == null) {
      USER.set("anonymous");
    }
    return USER.get();
  }

  @Reads(Kind.CALLER_CONTEXT)
  public Object readsThreadLocalWithInitialValue() {
    return CURRENCY.get();
  }

  @Reads(Kind.CALLER_CONTEXT)
  public Object readsScopedValue() {
    return REGION.orElse("eu");
  }

  @Reads(Kind.THREAD)
  public Object suppliesAsync() {
    return CompletableFuture.supplyAsync(items::count).join();
  }

  @Reads(Kind.THREAD)
  public Object submitsToExecutor() {
    return ForkJoinPool.commonPool().submit(() -> items.count()).join();
  }

  @Reads(Kind.THREAD)
  public Object startsThread() {
    return Thread.ofVirtual().start(items::count);
  }

  @Reads(Kind.THREAD)
  public Object callsAsyncBean() {
    return service.countAsync().join();
  }

  @Reads(Kind.THREAD)
  public Object queriesInParallelStream(List<String> names) {
    return names.parallelStream().map(items::findByName).toList();
  }

  @Reads(Kind.THREAD)
  public Object loadsLazilyInParallelStream() {
    return items.findAll().stream().map(Item::countOffers).parallel().toList();
  }

  @Reads(Kind.THREAD)
  public Object queriesInParallelCollector(List<String> names) {
    return names.parallelStream().collect(Collectors.toMap(name -> name, items::findByName));
  }

  @Reads(Kind.NETWORK)
  public Object callsJdkHttpClient(HttpClient client, HttpRequest request) {
    return client.sendAsync(request, BodyHandlers.ofString()).join();
  }

  @Reads(Kind.NETWORK)
  public Object callsRestClient(RestClient client) {
    return client.get().retrieve().body(String.class);
  }

  @Reads(Kind.NETWORK)
  @SuppressWarnings("removal") // Applications still use it.
  public Object callsRestTemplate(RestTemplate template) {
    return template.getForObject("/rates", String.class);
  }

  @Reads(Kind.NETWORK)
  public Object callsHttpInterface() {
    return rates.getRates();
  }

  @Reads(Kind.FILE)
  public Object readsFile() throws IOException {
    return Files.readString(Path.of("rates.txt"));
  }

  @Reads(Kind.FILE)
  public Object parsesFile() {
    return new JsonMapper().readTree(new File("rates.json"));
  }

  @Reads(Kind.OTHER_STORE)
  public Object readsMongoDb(MongoTemplate mongo) {
    return mongo.findAll(String.class);
  }

  @Reads(Kind.CACHE)
  public Object cachesInMap(String name) {
    return itemsByName.computeIfAbsent(name, items::findByName);
  }

  @Reads(Kind.CACHE)
  public Object cachesWithGetAndPut(String name) {
    Integer count = COUNTS.get(name);
    if (count == null) {
      count = items.findByName(name).size();
      COUNTS.put(name, count);
    }
    return count;
  }

  @Reads(Kind.CACHE)
  public Object cachesInField() {
    if (itemCount == 0) {
      itemCount = items.count();
    }
    return itemCount;
  }

  @Reads(Kind.CACHE)
  public Object cachesInCaffeine(String name) {
    return cache.get(name, items::findByName);
  }

  @Reads(Kind.CACHE)
  public Object cachesInLoadingCache(String name) {
    return loadingCache.get(name);
  }

  @Reads(Kind.CACHE)
  public Object cachesInGenericClass(String name) {
    return memo.get(name, items::findByName);
  }

  @Reads(Kind.CACHE)
  public Object readsPreloadedMap(UUID id) {
    return preloadedNames.getName(id);
  }

  @Reads(Kind.CACHE)
  public Object readsPolledField() {
    return polledRates.getRates();
  }

  @Reads(Kind.SYSTEM_TIME)
  public Object callsOpenProjection() {
    return offers.findViewById(1L).isAvailable();
  }

  @Reads(Kind.SYSTEM_DATE)
  public Object callsLambdaOfEnumConstant(Range range) {
    return range.start.get();
  }

  static void setCurrency(String currency) {
    CURRENCY.set(currency);
  }

  private static int addTime(List<Object> values) {
    values.add(Instant.now());
    return values.size();
  }

  interface Rule {
    boolean test();
  }

  static final class ExpiryRule implements Rule {
    @Override
    public boolean test() {
      return Instant.now().isAfter(Instant.EPOCH);
    }
  }

  sealed interface Period {
    boolean isCurrent();
  }

  record Day(LocalDate date) implements Period {
    @Override
    public boolean isCurrent() {
      return date.equals(LocalDate.now());
    }
  }

  @SuppressWarnings("ImmutableEnumChecker")
  enum Range {
    ALL(() -> LocalDate.EPOCH),
    TODAY(LocalDate::now);

    final Supplier<LocalDate> start;

    Range(Supplier<LocalDate> start) {
      this.start = start;
    }
  }

  enum Status {
    CLOSED,
    TIMED {
      @Override
      boolean isOpen() {
        return System.currentTimeMillis() > 0;
      }
    };

    boolean isOpen() {
      return false;
    }
  }
}
