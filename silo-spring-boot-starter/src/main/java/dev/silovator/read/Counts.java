package dev.silovator.read;

import static java.util.Objects.requireNonNull;

import dev.silovator.SiloSource;
import dev.silovator.definition.Definitions;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.EnumMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.LongAdder;

/** This process's running totals for each silo, for Micrometer and for the worker's console. */
public final class Counts implements MeterBinder {
  private static final String BYPASS = "bypass";

  private final Map<String, OfSilo> silos = new TreeMap<>();

  /** The totals of one silo. */
  public static final class OfSilo {
    private final Map<SiloSource, LongAdder> reads = new EnumMap<>(SiloSource.class);
    private final LongAdder bypasses = new LongAdder();
    private final LongAdder builds = new LongAdder();
    private final LongAdder failures = new LongAdder();

    private OfSilo() {
      for (SiloSource source : SiloSource.values()) {
        reads.put(source, new LongAdder());
      }
    }

    /** Counts a worker's builds. Those of readers count as reads from the model. */
    public void built(int succeeded, int failed) {
      builds.add(succeeded);
      failures.add(failed);
    }

    void read(SiloSource source) {
      requireNonNull(reads.get(source)).increment();
    }

    void bypassed() {
      bypasses.increment();
    }

    private Map<String, LongAdder> readsBySource() {
      Map<String, LongAdder> all = new TreeMap<>(Map.of(BYPASS, bypasses));
      reads.forEach((source, count) -> all.put(source.label(), count));
      return all;
    }
  }

  public Counts(Definitions definitions) {
    definitions.all().forEach(silo -> silos.put(silo.name(), new OfSilo()));
  }

  public OfSilo of(String silo) {
    return requireNonNull(silos.get(silo), silo);
  }

  /**
   * Returns every total, named {@code silo/source}, {@code silo/builds} or {@code silo/failures}.
   */
  public Map<String, Long> totals() {
    Map<String, Long> totals = new TreeMap<>();
    silos.forEach((silo, counts) -> {
      counts
          .readsBySource()
          .forEach((source, count) -> totals.put(silo + "/" + source, count.sum()));
      totals.put(silo + "/builds", counts.builds.sum());
      totals.put(silo + "/failures", counts.failures.sum());
    });
    return totals;
  }

  @Override
  public void bindTo(MeterRegistry registry) {
    silos.forEach((silo, counts) -> {
      counts
          .readsBySource()
          .forEach((source, count) ->
              FunctionCounter.builder("silo.reads", count, LongAdder::sum)
                  .description("Presenters read, by where they came from")
                  .tags("silo", silo, "source", source)
                  .register(registry));
      FunctionCounter.builder("silo.builds", counts.builds, LongAdder::sum)
          .description("Documents that this worker built")
          .tags("silo", silo, "outcome", "built")
          .register(registry);
      FunctionCounter.builder("silo.builds", counts.failures, LongAdder::sum)
          .description("Documents that this worker built")
          .tags("silo", silo, "outcome", "failed")
          .register(registry);
    });
  }
}
