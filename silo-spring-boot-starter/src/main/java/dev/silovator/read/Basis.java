package dev.silovator.read;

import dev.silovator.SiloSource;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReferenceArray;

/** The documents behind a response, by which to tell later whether it is still right. */
public final class Basis {
  private final Slot[] slots;
  private final AtomicReferenceArray<Validity> validities;

  /** Whether the response may say that it came from the store or the model. */
  private final boolean showsMiss;

  Basis(Map<Slot, Read> reads, boolean showsMiss) {
    this.showsMiss = showsMiss;
    this.slots = reads.keySet().toArray(Slot[]::new);
    this.validities =
        new AtomicReferenceArray<>(
            reads.values().stream().map(read -> read.entry().validity()).toArray(Validity[]::new));
  }

  /** Returns a hash of the documents' values. */
  public long digest() {
    long digest = 0;
    for (int i = 0; i < slots.length; i++) {
      digest = digest * 0x9E3779B97F4A7C15L + validities.get(i).digest;
    }
    return digest;
  }

  /** Returns the heap that it holds on to. */
  public int bytes() {
    int bytes = 72;
    for (int i = 0; i < slots.length; i++) {
      bytes += 48 + validities.get(i).bytes();
    }
    return bytes;
  }

  /**
   * Returns whether memory alone shows that the caller would read the same, and counts the reads.
   */
  boolean holdsFor(Caller caller, long nowNanos) {
    if (showsMiss && Arrays.stream(slots).allMatch(slot -> slot.silo().isInMemory(slot))) {
      // Made again now, it would say that it came from memory.
      return false;
    }
    for (int i = 0; i < slots.length; i++) {
      Validity earlier = validities.get(i);
      Validity latest = slots[i].silo().confirm(slots[i], earlier, caller, nowNanos);
      if (latest == null) {
        return false;
      }
      if (latest != earlier) {
        validities.set(i, latest);
      }
    }
    for (Slot slot : slots) {
      slot.silo().count(SiloSource.MEMORY);
    }
    return true;
  }
}
