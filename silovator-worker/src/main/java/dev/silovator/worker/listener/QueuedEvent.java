package dev.silovator.worker.listener;

import dev.silovator.events.Event;
import dev.silovator.events.EventCodec;
import dev.silovator.events.Row;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.data.annotation.Id;

/**
 * An event that one listener has yet to handle, as MongoDB stores it.
 *
 * @param id sorts in commit order, and is the same when the event is queued again
 * @param listener the listener's name
 * @param committedAt the time of the commit
 * @param event the encoded event
 * @param error for a dead letter, the last failure; otherwise null
 */
@SuppressWarnings("ArrayRecordComponent") // Instances are never compared.
record QueuedEvent(
    @Id String id, String listener, Instant committedAt, byte[] event, @Nullable String error) {

  static QueuedEvent create(String listener, Event event) {
    return new QueuedEvent(
        "%s/%010d/%s"
            .formatted(
                encodeOffset(event.epoch(), event.position()), event.chain().part(), listener),
        listener,
        event.time(),
        EventCodec.encode(event),
        null);
  }

  /** Returns the prefix of the ids of one transaction's events. */
  static String encodeOffset(long epoch, long position) {
    return "%019d/%019d".formatted(epoch, position);
  }

  /** Returns a dead letter that holds only the row at {@code rowIndex} of {@code source}. */
  QueuedEvent createDeadLetter(Event source, int rowIndex, String failure) {
    Row row = source.rows().get(rowIndex);
    Event singleRow =
        new Event(
            source.format(),
            source.epoch(),
            source.position(),
            source.gtids(),
            source.time(),
            source.chain(),
            source.table(),
            source.kind(),
            List.of(row),
            source.cascadesLogged());
    return new QueuedEvent(
        "%s/%05d".formatted(id, rowIndex),
        listener,
        committedAt,
        EventCodec.encode(singleRow),
        failure);
  }

  Event decodeEvent() {
    return EventCodec.decode(event);
  }
}
