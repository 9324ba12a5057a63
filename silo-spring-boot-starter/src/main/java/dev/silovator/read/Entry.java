package dev.silovator.read;

import dev.silovator.definition.Definition;
import dev.silovator.store.Draft;
import dev.silovator.store.Stored;
import java.util.Optional;
import org.bson.RawBsonDocument;
import org.jspecify.annotations.Nullable;

/**
 * A presenter, or the absence of a root, as memory holds it.
 *
 * @param value the presenter
 * @param validity how long it stays right
 * @param costMicros how long its build took
 * @param weight its estimated bytes
 */
record Entry(Optional<Object> value, Validity validity, long costMicros, int weight) {
  private static final int OVERHEAD_BYTES = 240;

  static Entry of(Definition silo, Validity.Load load, Stored document) {
    return of(silo, document.fields(), new Validity(load, document), document.cost());
  }

  static Entry of(Definition silo, Validity.Load load, Draft draft) {
    return of(silo, draft.fields(), new Validity(load, draft), draft.cost());
  }

  private static Entry of(
      Definition silo, @Nullable RawBsonDocument fields, Validity validity, long costMicros) {
    int bytes = fields == null ? 0 : fields.getByteBuffer().remaining();
    return new Entry(
        Optional.ofNullable(fields).map(silo.codec()::decode),
        validity,
        costMicros,
        // Objects take about twice the room of their BSON.
        OVERHEAD_BYTES + 2 * bytes + validity.bytes());
  }
}
