package dev.silovator.tracking;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The values behind one placeholder of a {@link Template}: one, or all those of an {@code IN} list.
 *
 * @param values each a {@link Bound}, a literal's value, or {@link #UNKNOWN}
 */
record Slot(List<@Nullable Object> values) {
  /** Stands for a value that has no spelling. */
  static final Object UNKNOWN = new Object();

  /** The statement's JDBC parameter at an index that counts from 0. */
  record Bound(int index) {}

  boolean literal() {
    return values.stream().noneMatch(Bound.class::isInstance);
  }

  @Nullable Object value(int row, List<@Nullable Object> parameters) {
    Object value = values.get(row);
    if (value instanceof Bound bound) {
      return bound.index() < parameters.size() ? parameters.get(bound.index()) : UNKNOWN;
    }
    return value;
  }
}
