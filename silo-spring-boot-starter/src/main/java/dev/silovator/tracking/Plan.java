package dev.silovator.tracking;

import dev.silovator.schema.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A statement's shape, and where its anchors' values are found.
 *
 * @param shape null if the statement reads no table
 * @param coarse a sentence for each dependency that has no anchor
 */
record Plan(@Nullable Shape shape, List<Feed> feeds, List<String> coarse, List<String> untracked) {
  static final Plan NOTHING = new Plan(null, List.of(), List.of(), List.of());

  /** The slots that give an anchor its values, one for each of its columns. */
  record Feed(Route.Anchor anchor, List<Column> columns, List<Operand.Value> values) {}
}
