package dev.silovator.read;

import dev.silovator.Silo;
import dev.silovator.definition.Definition;

/** Gives the bean behind each injected {@link Silo}. */
public interface Silos {

  /** Returns the silo of a definition. */
  Silo<?, ?> of(Definition definition);
}
