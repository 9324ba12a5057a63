package dev.silovator;

import java.util.Locale;

/** Where a presenter came from, from the cheapest to the least welcome. */
public enum SiloSource {
  /** This instance's memory. */
  MEMORY,
  /** MongoDB. */
  STORE,
  /** Computed from MySQL for this read. */
  MODEL,
  /** A document that may be too old, served because the model could not answer. */
  STALE;

  /** Returns the name used in the {@code Silo-Source} header and in metrics. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
