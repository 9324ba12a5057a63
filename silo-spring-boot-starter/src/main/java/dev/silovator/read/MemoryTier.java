package dev.silovator.read;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.Collection;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The entries of all silos, bounded by their estimated bytes. */
final class MemoryTier {
  private static final int STRIPES = 1 << 12;

  private final Cache<Slot, Entry> entries;
  private final long capacity;

  /** For the slots of each stripe, the count of evictions when one of them was last evicted. */
  private final AtomicLongArray evictedAt = new AtomicLongArray(STRIPES);

  private final AtomicLong evictions = new AtomicLong();

  MemoryTier(long bytes) {
    this.capacity = bytes;
    this.entries =
        Caffeine.newBuilder()
            .maximumWeight(bytes)
            .<Slot, Entry>weigher((slot, entry) ->
                entry.weight()
                    + (slot.key() instanceof Number ? 0 : 2 * slot.key().toString().length()))
            .executor(Runnable::run)
            .build();
  }

  @Nullable Entry get(Slot slot) {
    return entries.getIfPresent(slot);
  }

  /** Unlike {@link #get}, this is no use of the entry, and so no reason to keep it. */
  @Nullable Entry peek(Slot slot) {
    return entries.policy().getIfPresentQuietly(slot);
  }

  /** Returns the validity of the entry held, or else an earlier one unless it has been evicted. */
  @Nullable Validity latest(Slot slot, Validity earlier) {
    Entry held = peek(slot);
    if (held != null) {
      return held.validity();
    }
    return capacity == 0 || evicted(slot, earlier) ? null : earlier;
  }

  /** Returns what a load notes first, so that an eviction that overtakes it shows. */
  long stamp() {
    return evictions.get();
  }

  /** Keeps an entry, unless a newer one is held or it may be what an eviction was meant for. */
  void keep(Slot slot, Entry entry, View view) {
    if (entry.weight() > capacity) {
      return;
    }
    entries
        .asMap()
        .compute(
            slot,
            (same, held) ->
                evicted(slot, entry.validity())
                        || (held != null
                            && held.validity().belongsTo(view)
                            && held.validity().at > entry.validity().at)
                    ? held
                    : entry);
  }

  void evict(Collection<Slot> slots) {
    strike(slots.stream().mapToInt(MemoryTier::stripe));
    entries.invalidateAll(slots);
  }

  void clear() {
    strike(IntStream.range(0, STRIPES));
    entries.invalidateAll();
  }

  /** Returns up to {@code limit} slots, the most read first. */
  Set<Slot> getHottestSlots(int limit) {
    return entries.policy().eviction().orElseThrow().hottest(limit).keySet();
  }

  long bytes() {
    return entries.policy().eviction().orElseThrow().weightedSize().orElseThrow();
  }

  private void strike(IntStream stripes) {
    long count = evictions.incrementAndGet();
    stripes.forEach(stripe -> evictedAt.accumulateAndGet(stripe, count, Math::max));
  }

  private boolean evicted(Slot slot, Validity validity) {
    return evictedAt.get(stripe(slot)) > validity.stamp;
  }

  private static int stripe(Slot slot) {
    return slot.hashCode() & (STRIPES - 1);
  }
}
