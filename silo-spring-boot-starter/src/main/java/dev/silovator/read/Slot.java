package dev.silovator.read;

import org.jspecify.annotations.Nullable;

/** A key of a silo, which is compared by identity. */
record Slot(TieredSilo<?, ?> silo, Object key) {
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Slot slot && silo == slot.silo && key.equals(slot.key);
  }

  @Override
  public int hashCode() {
    return 31 * key.hashCode() + silo.name().hashCode();
  }
}
