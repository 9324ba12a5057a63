package dev.silovator.tracking;

import org.jspecify.annotations.Nullable;

/** One side of a comparison that is plain enough to bind. */
sealed interface Operand {

  /** A bare column. */
  record Ref(Source source, int index) implements Operand {
    @Nullable Origin origin() {
      return source.origins.get(index);
    }

    String name() {
      return source.names.get(index);
    }
  }

  /**
   * A parameter or literal, or a list of them.
   *
   * @param list the first slot of its {@code IN} list, whose slots vary together; else -1
   */
  record Value(int slot, int list) implements Operand {}
}
