package dev.silovator.capture;

import dev.silovator.capture.Layout.Change;
import dev.silovator.events.Kind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The content of one message, before it has a place in the chain. */
final class Batch {
  private static final int MAX_ROWS = 1_000;
  static final int MAX_BYTES = 512 * 1024;

  private final @Nullable String table;
  private final Kind kind;
  private final @Nullable Layout layout;
  private final boolean cascadesLogged;
  private final List<Change> changes = new ArrayList<>();
  private int size = 256;

  /** Makes a message that has no rows. */
  Batch(@Nullable String table, Kind kind) {
    this.table = table;
    this.kind = kind;
    this.layout = null;
    this.cascadesLogged = false;
  }

  /** Makes a message for rows. */
  Batch(Layout layout, Kind kind, boolean cascadesLogged) {
    this.table = layout.table().name();
    this.kind = kind;
    this.layout = layout;
    this.cascadesLogged = cascadesLogged;
  }

  boolean takes(Layout rowLayout, Kind rowKind, boolean rowCascadesLogged, Change change) {
    return rowLayout.equals(layout)
        && rowKind == kind
        && rowCascadesLogged == cascadesLogged
        && changes.size() < MAX_ROWS
        && size + change.size() <= MAX_BYTES;
  }

  void add(Change change) {
    changes.add(change);
    size += change.size();
  }

  @Nullable String table() {
    return table;
  }

  Kind kind() {
    return kind;
  }

  @Nullable Layout layout() {
    return layout;
  }

  boolean cascadesLogged() {
    return cascadesLogged;
  }

  List<Change> changes() {
    return changes;
  }

  int size() {
    return size;
  }
}
