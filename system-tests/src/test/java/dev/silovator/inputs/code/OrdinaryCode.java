package dev.silovator.inputs.code;

import com.typesafe.config.ConfigFactory;
import dev.silovator.SiloHarmless;
import dev.silovator.inputs.code.Catalog.Item;
import dev.silovator.inputs.code.Catalog.Items;
import dev.silovator.inputs.code.Services.HarmlessGreeter;
import dev.silovator.inputs.code.Services.ItemService;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.NumberFormat;
import java.text.SimpleDateFormat;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.Comparator;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.ResourceBundle;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.cache.CacheManager;
import org.springframework.context.MessageSource;
import org.springframework.context.i18n.LocaleContextHolder;
import org.springframework.core.io.ClassPathResource;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.web.util.UriComponentsBuilder;
import picocli.CommandLine;

/** The scan must find nothing in any public method. */
// These constructs are the scan's inputs.
@SuppressWarnings({
  "JavaUtilDate",
  "JavaTimeDefaultTimeZone",
  "TimeInStaticInitializer",
  "UnnecessaryLambda",
  "UnnecessaryStringBuilder"
})
class OrdinaryCode {
  private static final Logger log = LoggerFactory.getLogger(OrdinaryCode.class);
  private static final Instant STARTED_AT = Instant.now();
  private static final ThreadLocal<SimpleDateFormat> DATE_FORMAT =
      ThreadLocal.withInitial(() -> new SimpleDateFormat("yyyy", Locale.ROOT));
  private static final ThreadLocal<Integer> DEPTH = new ThreadLocal<>();
  private static final ScopedValue<String> PREFIX = ScopedValue.newInstance();
  private static final Map<String, Pattern> PATTERNS = new ConcurrentHashMap<>();
  private static final Map<String, String> LABELS = Map.of("a", "b");
  private static final Supplier<String> CONSTANT = () -> "constant";
  static final Supplier<String> TIMESTAMP = () -> Instant.now().toString();

  @Autowired Items items;
  @Autowired ItemService service;
  @Autowired HarmlessGreeter harmlessGreeter;
  @Autowired MessageSource messages;
  @Autowired CacheManager caches;

  private final Timer timer = new SimpleMeterRegistry().timer("build");
  private final AtomicLong totalMillis = new AtomicLong();
  private final Map<String, String> slugs = new HashMap<>();
  private final List<String> accessLog = new ArrayList<>();

  public Object logsDuration() {
    long startMillis = System.currentTimeMillis();
    List<Item> found = items.findAll();
    log.info("{} {} {}", found.size(), System.currentTimeMillis() - startMillis, new Date());
    return found;
  }

  public Object logsSlowCalls() {
    Instant start = Instant.now();
    long count = items.count();
    Duration elapsed = Duration.between(start, Instant.now());
    if (elapsed.toMillis() > 100 && count > 0) {
      log.warn("Counted " + count + " in " + elapsed);
    } else {
      log.debug(new StringBuilder().append("at ").append(start).toString());
    }
    return count;
  }

  public Object logsThroughHelpers() {
    long startMillis = System.currentTimeMillis();
    Stopwatch stopwatch = new Stopwatch();
    long count = items.count();
    logElapsed(startMillis);
    log.debug("{} asked, {}", getUserName(), stopwatch.getElapsedMillis());
    log.atDebug().log(() -> LocalDate.now() + MDC.get("request"));
    System.out.println(LocaleContextHolder.getLocale());
    return count;
  }

  public Object recordsMetrics() {
    Instant start = Instant.now();
    long startNanos = System.nanoTime();
    long count = items.count();
    timer.record(Duration.between(start, Instant.now()));
    totalMillis.addAndGet(System.currentTimeMillis() - start.toEpochMilli());
    timer.record(Duration.ofNanos(System.nanoTime() - startNanos));
    return count;
  }

  public Object throwsLocalizedException(UUID id) {
    return items
        .findById(id)
        .orElseThrow(() ->
            new IllegalStateException(
                messages.getMessage("missing", null, LocaleContextHolder.getLocale())));
  }

  public Object usesFormatters(Date date, Locale locale) {
    Calendar calendar = Calendar.getInstance();
    calendar.setTime(date);
    return DATE_FORMAT.get().format(date)
        + calendar.get(Calendar.YEAR)
        + new Date(0)
        + NumberFormat.getInstance(locale).format(1)
        + DateTimeFormatter.ISO_DATE.format(LocalDate.ofInstant(STARTED_AT, ZoneOffset.UTC))
        + messages.getMessage("title", null, locale)
        + UriComponentsBuilder.fromPath("/items").toUriString();
  }

  public Object usesStreamsAndOptionals() {
    return service.listItems().stream()
        .sorted(Comparator.comparing(Item::getName))
        .filter(item -> item.countOffers() > 0)
        .collect(Collectors.groupingBy(item -> Optional.of(item).map(Object::toString)));
  }

  public Object usesParallelStreamOfValues() {
    return items.findAll().parallelStream().map(Item::getName).map(String::strip).toList();
  }

  public Object loadsBeforeParallelStream() {
    return items.findAll().stream().map(Item::countOffers).toList().parallelStream()
        .mapToInt(count -> count * 2)
        .sum();
  }

  public Object callsJdkInterfaces(Function<String, String> function, List<Object> values) {
    return function.apply(values.getFirst().toString())
        + values.getLast().equals(values)
        + CONSTANT.get()
        + CompletableFuture.completedFuture("a").thenApply(function).join();
  }

  public Object createsEntity() {
    return "" + new Item();
  }

  public Object usesSpringCaches(UUID id) {
    return service.findName(id) + caches.getCache("counts").get("all", () -> items.count());
  }

  public Object memoizesPureFunctions() {
    String name = items.findAll().getFirst().getName();
    if (!slugs.containsKey(name)) {
      slugs.put(name, name.toLowerCase(Locale.ROOT));
    }
    accessLog.add(name);
    return PATTERNS.computeIfAbsent(name, Pattern::compile) + slugs.get(name) + LABELS.get(name);
  }

  public Object cachesInLocalMap(List<String> names) {
    Map<String, List<Item>> itemsByName = new HashMap<>();
    names.forEach(name -> itemsByName.computeIfAbsent(name, items::findByName));
    return itemsByName;
  }

  public Object readsClassPath() throws IOException, URISyntaxException {
    return new ClassPathResource("a.txt").getContentAsString(StandardCharsets.UTF_8)
        + Files.readString(Path.of(OrdinaryCode.class.getResource("/a.txt").toURI()))
        + OrdinaryCode.class.getResource("/a.txt").openStream().read()
        + ResourceBundle.getBundle("messages", Locale.ROOT).getString("title")
        + Path.of("a", "b").getFileName();
  }

  public Object setsOwnThreadState() {
    DEPTH.set(1);
    try {
      return DEPTH.get() + ScopedValue.where(PREFIX, "a").call(PREFIX::get);
    } finally {
      DEPTH.remove();
    }
  }

  public Object recurses(int depth, long total, double[] weights) {
    weights[depth] += total++;
    return switch (depth) {
      case 0 -> List.of(total);
      case 1 -> recurses(0, total, weights);
      default -> List.of(recurses(depth - 1, total * 2, weights.clone()));
    };
  }

  /** Both libraries contain code that reads files, which these calls do not select. */
  public Object callsUnlistedLibraries(String text) {
    return ConfigFactory.parseString(text).getString("name")
        + new CommandLine(this).getUsageMessage();
  }

  public Object callsHarmlessClass() {
    return harmlessGreeter.greet();
  }

  @SiloHarmless
  public Object isHarmless() {
    return CompletableFuture.supplyAsync(Instant::now).join();
  }

  @SiloHarmless(calls = {"Files.readString", "java.time.Instant"})
  public Object exemptsCalls() throws IOException {
    return readFile() + Instant.now();
  }

  private static String readFile() throws IOException {
    return Files.readString(Path.of("constant.txt"));
  }

  private static void logElapsed(long startMillis) {
    log.debug("Took {} ms", System.currentTimeMillis() - startMillis);
  }

  private static String getUserName() {
    Authentication authentication = SecurityContextHolder.getContext().getAuthentication();
    return authentication == null ? "anonymous" : authentication.getName();
  }

  private static final class Stopwatch {
    private final long startMillis = System.currentTimeMillis();

    long getElapsedMillis() {
      return System.currentTimeMillis() - startMillis;
    }
  }
}
