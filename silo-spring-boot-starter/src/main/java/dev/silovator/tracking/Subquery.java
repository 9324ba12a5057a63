package dev.silovator.tracking;

import dev.silovator.schema.ValueKind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A query expression: one block, or the arms of a UNION, INTERSECT or EXCEPT. */
record Subquery(List<Block> arms) {

  /** Returns whether its columns are not all known, and so cannot be counted off. */
  boolean open() {
    return arms.stream().anyMatch(arm -> arm.open);
  }

  /** Returns a column's origin if it is a bare column of the same type in every arm. */
  @Nullable Origin origin(int index) {
    Origin first = null;
    for (Block arm : arms) {
      Operand.Ref output = arm.output(index);
      Origin origin = output == null ? null : output.origin();
      first = first == null ? origin : first;
      if (first == null || origin == null || open() || !Origin.comparable(first, origin)) {
        return null;
      }
      // A union pads BINARY values to its widest arm.
      if (first.column().kind() == ValueKind.BYTES
          && !first.column().columnType().equals(origin.column().columnType())) {
        return null;
      }
    }
    return first;
  }

  /** Notes that a row matters only where its columns equal these. */
  void compareWith(List<@Nullable Operand> operands) {
    List<@Nullable Operand> usable = new ArrayList<>();
    for (int i = 0; i < operands.size(); i++) {
      usable.add(origin(i) == null ? null : operands.get(i));
    }
    arms.forEach(arm -> arm.comparedWith = usable);
  }
}
