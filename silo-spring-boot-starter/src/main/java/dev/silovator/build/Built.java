package dev.silovator.build;

import dev.silovator.store.Draft;
import dev.silovator.tracking.Dependencies;

/** The outcome of building one key. */
public sealed interface Built {

  /** Returns the spelt key. */
  String key();

  /**
   * A document, or the finding that there is no root.
   *
   * @param key the spelt key
   * @param draft what to write
   * @param dependencies what was read
   */
  record Done(String key, Draft draft, Dependencies dependencies) implements Built {}

  /**
   * The presenter threw, or ran out of time.
   *
   * @param key the spelt key
   * @param at the position of the attempt
   * @param cause what it threw
   */
  record Failed(String key, long at, RuntimeException cause) implements Built {}
}
