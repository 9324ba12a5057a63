package dev.silovator.tracking;

import dev.silovator.schema.Column;
import dev.silovator.schema.Table;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The stored column from which a value comes unchanged, and whose type it therefore has. */
record Origin(Table table, Column column) {

  /** Returns whether MySQL finds two values equal exactly when their spellings or digests are. */
  static boolean comparable(@Nullable Origin one, @Nullable Origin other) {
    return one != null
        && other != null
        && one.column.kind() != null
        && one.column.kind() == other.column.kind()
        && Objects.equals(one.column.collation(), other.column.collation());
  }
}
