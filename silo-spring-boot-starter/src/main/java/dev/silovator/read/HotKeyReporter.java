package dev.silovator.read;

import com.github.benmanes.caffeine.cache.Caffeine;
import dev.silovator.SiloSource;
import dev.silovator.definition.Definition;
import dev.silovator.loop.Loop;
import dev.silovator.store.HotKeyRepository;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Tells the auditor which documents this process reads most. It takes them from the memory tier's
 * eviction order and the read counters, so a read does no additional work.
 */
public final class HotKeyReporter extends Loop {
  private static final Duration REPORT_INTERVAL = Duration.ofSeconds(2);
  private static final Duration KEY_COOLDOWN = Duration.ofMinutes(1);
  private static final int MAX_KEYS = 200;

  private final TieredSilos silos;
  private final Counts counts;
  private final HotKeyRepository repository;
  private final Set<SiloKey> recentlyReported =
      Collections.newSetFromMap(
          Caffeine.newBuilder().expireAfterWrite(KEY_COOLDOWN).<SiloKey, Boolean>build().asMap());
  private Map<String, Long> previousTotals = Map.of();

  private record SiloKey(String silo, String key) {}

  public HotKeyReporter(TieredSilos silos, Counts counts, HotKeyRepository repository) {
    super("Reporting frequently read keys");
    this.silos = silos;
    this.counts = counts;
    this.repository = repository;
  }

  @Override
  protected void turn() throws InterruptedException {
    if (!pause(REPORT_INTERVAL)) {
      return;
    }
    Map<String, Long> totals = counts.totals();
    silos
        .getHottestKeys(MAX_KEYS)
        .forEach((silo, keys) -> {
          if (wasRead(silo, totals)) {
            reportKeys(silo, keys);
          }
        });
    previousTotals = totals;
    working();
  }

  private boolean wasRead(Definition silo, Map<String, Long> totals) {
    return Stream.of(SiloSource.values())
        .map(source -> silo.name() + "/" + source.label())
        .anyMatch(counter -> !Objects.equals(totals.get(counter), previousTotals.get(counter)));
  }

  private void reportKeys(Definition silo, List<String> keys) {
    List<String> unreported =
        keys.stream()
            .filter(key -> !recentlyReported.contains(new SiloKey(silo.name(), key)))
            .toList();
    if (!unreported.isEmpty()) {
      repository.addKeys(silo.versionedName(), unreported);
      unreported.forEach(key -> recentlyReported.add(new SiloKey(silo.name(), key)));
    }
  }
}
