package dev.silovator.read;

import static java.util.Objects.requireNonNull;

import dev.silovator.Silo;
import dev.silovator.SiloTenants;
import dev.silovator.broker.Announcer;
import dev.silovator.broker.Notice;
import dev.silovator.build.Builder;
import dev.silovator.build.Model;
import dev.silovator.build.Snapshots;
import dev.silovator.definition.Definition;
import dev.silovator.definition.Definitions;
import dev.silovator.settings.SiloProperties;
import dev.silovator.store.Store;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The silos of an application, over one memory tier and one pool of builds. */
public final class TieredSilos implements Silos, MeterBinder, AutoCloseable {
  private final Tiers tiers;
  private final Map<String, TieredSilo<?, ?>> silos = new HashMap<>();

  /** The parts that serve reads, gathered so that they can be injected as one. */
  public record Parts(
      Store store,
      Builder builder,
      Model model,
      Snapshots snapshots,
      Freshness freshness,
      Positions positions,
      Callers callers,
      Announcer announcer) {}

  public TieredSilos(
      Definitions definitions,
      Parts parts,
      Counts counts,
      ReadProblems problems,
      @Nullable SiloTenants tenants,
      SiloProperties settings) {
    MemoryTier memory = new MemoryTier(settings.memory().size().toBytes());
    Fallback fallback =
        new Fallback(
            parts.builder(),
            new StoreWriter(parts.builder(), parts.store(), parts.freshness(), problems),
            parts.positions(),
            problems,
            parts.freshness(),
            memory,
            settings.build());
    this.tiers =
        new Tiers(
            memory,
            parts.store(),
            new StoreReader(
                parts.store(), parts.freshness(), problems, settings.mongodb().timeout()),
            fallback,
            parts.model(),
            parts.snapshots(),
            parts.freshness(),
            parts.callers(),
            parts.announcer());
    settings.bypass().forEach(definitions::get);
    definitions
        .all()
        .forEach(each ->
            silos.put(
                each.name(),
                new TieredSilo<>(each, tiers, parts.positions(), counts, tenants, settings)));
  }

  @Override
  public Silo<?, ?> of(Definition definition) {
    return requireNonNull(silos.get(definition.name()));
  }

  /** Returns the encoded keys of up to {@code limit} entries in memory, the most read first. */
  public Map<Definition, List<String>> getHottestKeys(int limit) {
    return tiers.memory().getHottestSlots(limit).stream()
        .collect(
            Collectors.groupingBy(
                slot -> slot.silo().definition(),
                LinkedHashMap::new,
                Collectors.mapping(
                    slot -> slot.silo().definition().keys().spell(slot.key()),
                    Collectors.toList())));
  }

  /** Empties this instance's memory tier. */
  public void clearMemory() {
    tiers.memory().clear();
  }

  void hear(Notice notice) {
    if (notice instanceof Notice.Progress progress) {
      tiers.freshness().hear(progress);
    } else if (notice instanceof Notice.EvictAll) {
      clearMemory();
    } else if (notice instanceof Notice.Evict evict) {
      TieredSilo<?, ?> silo = silos.get(evict.silo());
      if (silo != null) {
        tiers
            .memory()
            .evict(
                evict.keys().stream()
                    .flatMap(key -> silo.definition().keys().tryParse(key).stream())
                    .map(key -> new Slot(silo, key))
                    .toList());
      }
    }
  }

  @Override
  public void bindTo(MeterRegistry registry) {
    Gauge.builder("silo.memory", tiers.memory(), MemoryTier::bytes)
        .description("Estimated size of the memory tier")
        .baseUnit("bytes")
        .register(registry);
  }

  @Override
  public void close() {
    tiers.fallback().close();
  }
}
