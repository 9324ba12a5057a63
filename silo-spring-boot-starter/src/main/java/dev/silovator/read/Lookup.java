package dev.silovator.read;

import static java.util.Objects.requireNonNull;

import dev.silovator.SiloSource;
import dev.silovator.build.ModelUnavailableException;
import dev.silovator.store.Checkpoint;
import dev.silovator.store.Stored;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One call's search for the keys that memory could not answer: the store, then the model. */
final class Lookup {
  private static final Logger log = LoggerFactory.getLogger(Lookup.class);

  /** A writer waits for the matcher no longer than a build of its own would take, nor than this. */
  private static final long MOST_WAIT_NANOS = 100_000_000;

  private final TieredSilo<?, ?> silo;
  private final Tiers tiers;
  private final Caller caller;
  private final long beganNanos;
  private final Map<Slot, Read> answers = new HashMap<>();

  /** The best that was found for slots that are still unanswered. */
  private final Map<Slot, Entry> tooOld = new HashMap<>();

  private List<Slot> missing;

  Lookup(TieredSilo<?, ?> silo, Tiers tiers, Caller caller, List<Slot> slots, long beganNanos) {
    this.silo = silo;
    this.tiers = tiers;
    this.caller = caller;
    this.missing = slots;
    this.beganNanos = beganNanos;
  }

  Map<Slot, Read> run() {
    boolean searched = false;
    try {
      long floor = silo.floor(caller, beganNanos);
      search(floor);
      searched = true;
      if (!missing.isEmpty() && waitedForMatcher(floor)) {
        search(floor);
      }
      tiers
          .fallback()
          .build(missing, floor, beganNanos, Fallback.Purpose.MISS)
          .forEach((slot, entry) -> answers.put(slot, new Read(entry, SiloSource.MODEL)));
    } catch (ModelUnavailableException e) {
      if (!searched) {
        search(Long.MAX_VALUE);
      }
      serveStale(e);
    }
    return answers;
  }

  private void search(long floor) {
    Validity.Load load = silo.beginLoad();
    View view = load.view();
    List<String> ids = missing.stream().map(this::id).toList();
    Map<String, Stored> documents =
        view.usable() == null ? null : tiers.storeReader().readDocuments(silo.definition(), ids);
    long now = System.nanoTime();
    List<Slot> still = new ArrayList<>();
    for (int i = 0; i < ids.size(); i++) {
      Slot slot = missing.get(i);
      Entry held = tiers.memory().get(slot);
      Entry stored = documents == null ? null : decode(documents.get(ids.get(i)), load);
      // Asking whether an entry is current also extends it by what has been heard.
      boolean heldIsCurrent = held != null && held.validity().current(view, now, tiers.clock());
      if (stored != null) {
        stored.validity().current(view, now, tiers.clock());
        tiers.memory().keep(slot, stored, view);
      }
      boolean heldServes = held != null && silo.satisfies(held, floor, view);
      if (stored != null
          && silo.satisfies(stored, floor, view)
          && !(heldServes && requireNonNull(held).validity().at > stored.validity().at)) {
        answers.put(slot, new Read(stored, SiloSource.STORE));
      } else if (heldServes && (heldIsCurrent || documents == null || stored != null)) {
        // Where the store has no document, the worker may have removed it: only the model can say.
        answers.put(slot, new Read(requireNonNull(held), SiloSource.MEMORY));
      } else {
        still.add(slot);
        Entry best =
            stored != null
                    && (held == null
                        || !held.validity().belongsTo(view)
                        || stored.validity().at >= held.validity().at)
                ? stored
                : held;
        if (best != null) {
          tooOld.put(slot, best);
        }
      }
    }
    missing = still;
  }

  private @Nullable Entry decode(@Nullable Stored document, Validity.Load load) {
    Checkpoint checkpoint = load.view().checkpoint();
    if (document == null
        || checkpoint == null
        || document.fields() == null
        || document.epoch() != checkpoint.epoch()
        || document.mayBeResurrected(load.view().matched())) {
      return null;
    }
    try {
      return Entry.of(silo.definition(), load, document);
    } catch (IllegalArgumentException e) {
      log.debug("Taking {}/{} as a miss", silo.name(), document.key(), e);
      return null;
    }
  }

  /** Most writes touch few documents, and the matcher is about to say so. */
  private boolean waitedForMatcher(long floor) {
    if (tiers.freshness().view().settled() >= floor) {
      return false;
    }
    long cost =
        tooOld.values().stream()
            .filter(entry -> !entry.validity().superseded())
            .mapToLong(entry -> 1000 * entry.costMicros())
            .sum();
    return cost > 0 && tiers.freshness().awaitSettled(floor, Math.min(cost, MOST_WAIT_NANOS));
  }

  private void serveStale(ModelUnavailableException cause) {
    for (Slot slot : missing) {
      Entry entry = tooOld.get(slot);
      long own = silo.lags() ? 0 : caller.knownFloor();
      if (entry == null
          || !entry.validity().includes(own)
          || (own > 0 && !entry.validity().belongsTo(tiers.freshness().view()))) {
        throw silo.unavailable(slot.key(), cause);
      }
      answers.put(slot, new Read(entry, SiloSource.STALE));
    }
  }

  private String id(Slot slot) {
    return silo.definition().id(silo.definition().keys().spell(slot.key()));
  }
}
