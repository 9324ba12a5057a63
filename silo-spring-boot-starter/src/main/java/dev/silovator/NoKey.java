package dev.silovator;

/** The key of a silo that holds a single document, such as a site's dashboard. */
public enum NoKey {
  /** The only key. */
  INSTANCE
}
