package dev.silovator;

import java.util.Set;

/**
 * A committed change of one row, as given to a {@link SiloListener}.
 *
 * @param kind what happened
 * @param id the entity's id
 * @param changedColumns for an update, the lower-case names of the columns whose values changed
 * @param <I> the type of the entity's id
 */
public record RowChange<I>(Kind kind, I id, Set<String> changedColumns) {

  /** What happened to the row. */
  public enum Kind {
    CREATE,
    UPDATE,
    DELETE
  }
}
