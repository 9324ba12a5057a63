package dev.silovator.read;

import static java.util.Objects.requireNonNull;

import com.mongodb.MongoException;
import dev.silovator.Silo;
import dev.silovator.SiloSource;
import dev.silovator.SiloTenants;
import dev.silovator.SiloUnavailableException;
import dev.silovator.broker.Notice;
import dev.silovator.build.ModelUnavailableException;
import dev.silovator.codec.TenantKey;
import dev.silovator.definition.Definition;
import dev.silovator.definition.Timing;
import dev.silovator.settings.SiloProperties;
import dev.silovator.store.Checkpoint;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A silo served from memory, MongoDB or the model. */
final class TieredSilo<K, P> implements Silo<K, P> {
  /** Longer keys are built on each read, because every tier would have to hold and index them. */
  private static final int LONGEST_KEY = 1000;

  /** Bounds the harm of an eviction that was lost with its sender, which no gap shows. */
  private static final long LONGEST_LIFE_NANOS = TimeUnit.MINUTES.toNanos(10);

  private final Definition definition;
  private final String name;
  private final Tiers tiers;
  private final Clock clock;
  private final Positions.Floor staleness;
  private final Validity.Terms terms;
  private final boolean lags;
  private final boolean bypassedHere;
  private final Counts.OfSilo counts;
  private final @Nullable SiloTenants tenants;

  TieredSilo(
      Definition definition,
      Tiers tiers,
      Positions positions,
      Counts counts,
      @Nullable SiloTenants tenants,
      SiloProperties settings) {
    this.tenants = tenants;
    this.definition = definition;
    this.name = definition.name();
    this.tiers = tiers;
    this.clock = tiers.clock();
    Timing timing = definition.timing();
    this.lags = !timing.atMostEvery().isZero();
    this.staleness = positions.floor(settings.maxStaleness().plus(timing.atMostEvery()));
    this.terms =
        new Validity.Terms(
            timing.refresh() == null ? 0 : settings.maxStaleness().toMillis(),
            definition.onDemand()
                ? Math.min(LONGEST_LIFE_NANOS, timing.idle().toNanos() / 4)
                : LONGEST_LIFE_NANOS);
    this.bypassedHere = settings.bypass().contains(name);
    this.counts = counts.of(name);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Optional<P> find(K key) {
    Caller caller = tiers.callers().get();
    if (mustComputeInline(caller)) {
      return inline(key, caller);
    }
    Slot slot = slot(key);
    if (caller.request == null) {
      Entry entry = tiers.memory().get(slot);
      if (entry != null && isCurrent(entry.validity(), caller, System.nanoTime())) {
        counts.read(SiloSource.MEMORY);
        return cast(entry.value());
      }
    }
    return cast(requireNonNull(read(List.of(slot), caller).get(slot)).entry().value());
  }

  @Override
  public Map<K, P> findAll(Collection<? extends K> keys) {
    Caller caller = tiers.callers().get();
    Set<K> distinct = new LinkedHashSet<>(keys);
    Map<Slot, Read> reads =
        mustComputeInline(caller) ? null : read(distinct.stream().map(this::slot).toList(), caller);
    Map<K, P> found = new LinkedHashMap<>();
    for (K key : distinct) {
      Optional<P> presenter =
          reads == null
              ? inline(key, caller)
              : cast(requireNonNull(reads.get(slot(key))).entry().value());
      presenter.ifPresent(value -> found.put(key, value));
    }
    return Collections.unmodifiableMap(found);
  }

  @Override
  public Optional<P> generate(K key) {
    Slot slot = slot(key);
    try {
      Map<Slot, Entry> built =
          tiers
              .fallback()
              .build(List.of(slot), tiers.callers().current(), 0, Fallback.Purpose.GENERATE);
      return cast(requireNonNull(built.get(slot)).value());
    } catch (ModelUnavailableException e) {
      throw unavailable(key, e);
    } finally {
      evict(slot);
    }
  }

  @Override
  public void remove(K key) {
    Slot slot = slot(key);
    try {
      tiers
          .store()
          .documents(name)
          .drop(List.of(definition.id(definition.keys().spell(slot.key()))));
    } catch (MongoException e) {
      throw new SiloUnavailableException(
          "Could not remove " + name + "/" + key + ": MongoDB does not answer.", e);
    } finally {
      evict(slot);
    }
  }

  Definition definition() {
    return definition;
  }

  /** Notes what a read of the store or the model must know beforehand. */
  Validity.Load beginLoad() {
    return new Validity.Load(terms, tiers.freshness().view(), tiers.memory().stamp());
  }

  boolean lags() {
    return lags;
  }

  void count(SiloSource source) {
    counts.read(source);
  }

  long floor(Caller caller, long nowNanos) {
    long floor = staleness.at(nowNanos);
    return lags ? floor : Math.max(floor, caller.floor());
  }

  boolean satisfies(Entry entry, long floor, View view) {
    return entry.validity().satisfies(floor, view, clock);
  }

  /** Returns what shows, with no query, that a read would give the same values; else null. */
  @Nullable Validity confirm(Slot slot, Validity earlier, Caller caller, long now) {
    if (tenants != null
        && !Objects.equals(tenants.getCurrentTenant(), TenantKey.getTenant(slot.key()))) {
      return null;
    }
    Validity latest = tiers.memory().latest(slot, earlier);
    return latest != null
            && latest.digest == earlier.digest
            && (isCurrent(latest, caller, now)
                || (!latest.recheckIsDue(now) && isProvisional(latest, caller, now)))
        ? latest
        : null;
  }

  boolean isInMemory(Slot slot) {
    return tiers.memory().peek(slot) != null;
  }

  SiloUnavailableException unavailable(Object key, ModelUnavailableException cause) {
    return new SiloUnavailableException(
        "Could not read " + name + "/" + key + ": " + cause.getMessage(), cause);
  }

  private boolean isCurrent(Validity validity, Caller caller, long now) {
    long floor = floorIfKnown(caller, now);
    // After the floor, whose sampling is what finds out that an epoch is over.
    View view = tiers.freshness().view();
    return validity.current(view, now, clock) && validity.includes(floor) && !bypassed(view);
  }

  /** A document whose successor is on its way is served between looks at the store. */
  private boolean isProvisional(Validity validity, Caller caller, long now) {
    long floor = floorIfKnown(caller, now);
    View view = tiers.freshness().view();
    return validity.satisfies(floor, view, clock) && !bypassed(view);
  }

  private @Nullable Entry inMemory(Slot slot, Caller caller, long now) {
    Entry entry = tiers.memory().get(slot);
    return entry != null
            && (isCurrent(entry.validity(), caller, now)
                || (isProvisional(entry.validity(), caller, now)
                    && !entry.validity().claimRecheck(now)))
        ? entry
        : null;
  }

  private long floorIfKnown(Caller caller, long now) {
    try {
      return floor(caller, now);
    } catch (ModelUnavailableException e) {
      return Long.MAX_VALUE;
    }
  }

  private Map<Slot, Read> read(List<Slot> slots, Caller caller) {
    long began = System.nanoTime();
    Request request = caller.request;
    boolean bypass =
        bypassed(tiers.freshness().view()) || (request != null && request.skipsCache());
    Map<Slot, Read> reads = new HashMap<>();
    List<Slot> missing = new ArrayList<>();
    List<Slot> uncached = new ArrayList<>(0);
    for (Slot slot : slots) {
      Read earlier = request == null ? null : request.earlier(slot);
      Entry entry = null;
      if (earlier != null) {
        reads.put(slot, earlier);
      } else if (bypass
          || (!(slot.key() instanceof Number) && slot.key().toString().length() > LONGEST_KEY)) {
        uncached.add(slot);
      } else if ((entry = inMemory(slot, caller, began)) != null) {
        reads.put(slot, new Read(entry, SiloSource.MEMORY));
        counts.read(SiloSource.MEMORY);
      } else {
        missing.add(slot);
      }
    }
    if (!missing.isEmpty()) {
      new Lookup(this, tiers, caller, missing, began)
          .run()
          .forEach((slot, read) -> {
            reads.put(slot, read);
            counts.read(read.source());
          });
    }
    if (!uncached.isEmpty()) {
      bypass(uncached, caller, reads);
    }
    if (request != null) {
      slots.forEach(slot -> request.note(slot, requireNonNull(reads.get(slot))));
      request.spent(System.nanoTime() - began);
    }
    return reads;
  }

  private void bypass(List<Slot> slots, Caller caller, Map<Slot, Read> reads) {
    try {
      tiers
          .fallback()
          .build(
              slots,
              Math.max(caller.floor(), staleness.at(System.nanoTime())),
              0,
              Fallback.Purpose.BYPASS)
          .forEach((slot, entry) -> {
            reads.put(slot, new Read(entry, SiloSource.MODEL));
            counts.bypassed();
          });
    } catch (ModelUnavailableException e) {
      throw unavailable(slots.get(0).key(), e);
    }
    if (caller.request != null) {
      caller.request.noteUnrepeatable();
    }
  }

  private boolean bypassed(View view) {
    Checkpoint checkpoint = view.checkpoint();
    return bypassedHere
        || (checkpoint != null
            && !checkpoint.bypassed().isEmpty()
            && checkpoint.bypassed().contains(name));
  }

  /** Before the start, a build on another thread could wait for a bean that this one is making. */
  private boolean mustComputeInline(Caller caller) {
    return caller.writes.uncommitted()
        || tiers.snapshots().building()
        || !tiers.freshness().isRunning()
        || tiers.model().isCallerSessionDistinct();
  }

  private Optional<P> inline(K key, Caller caller) {
    long began = System.nanoTime();
    Optional<Object> presenter = tiers.model().inline(definition, requireKey(key));
    if (!tiers.snapshots().building()) {
      counts.read(SiloSource.MODEL);
    }
    if (caller.request != null) {
      caller.request.noteUnrepeatable();
      caller.request.spent(System.nanoTime() - began);
    }
    return cast(presenter);
  }

  private void evict(Slot slot) {
    tiers.memory().evict(List.of(slot));
    tiers.announcer().send(new Notice.Evict(name, List.of(definition.keys().spell(slot.key()))));
    Request request = tiers.callers().request();
    if (request != null) {
      request.forget(slot);
    }
  }

  private Slot slot(K key) {
    requireKey(key);
    return new Slot(this, tenants == null ? key : new TenantKey(tenants.getCurrentTenant(), key));
  }

  private K requireKey(K key) {
    return requireNonNull(key, "A silo's key cannot be null.");
  }

  @SuppressWarnings("unchecked") // The bean's type arguments come from the same definition.
  private Optional<P> cast(Optional<Object> presenter) {
    return (Optional<P>) presenter;
  }
}
