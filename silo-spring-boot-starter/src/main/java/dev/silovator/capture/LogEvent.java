package dev.silovator.capture;

import com.github.shyiko.mysql.binlog.event.EventType;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;

/** One event of the binary log, with its header read and its body still on the stream. */
final class LogEvent {
  private static final int HEADER_BYTES = 19;
  private static final int HEARTBEAT_V2 = 41;
  private static final int IGNORABLE_FLAG = 0x80;

  private final EventType type;
  private final Body body;

  LogEvent(InputStream stream) throws IOException {
    Body header = new Body(new Body(stream, HEADER_BYTES).bytes(HEADER_BYTES));
    header.discard(4);
    int number = (int) header.number(1);
    header.discard(4);
    body = new Body(stream, header.number(4) - HEADER_BYTES);
    header.discard(4);
    boolean ignorable = (header.number(2) & IGNORABLE_FLAG) != 0 || number == HEARTBEAT_V2;
    type =
        Objects.requireNonNullElse(
            EventType.byEventNumber(number), ignorable ? EventType.IGNORABLE : EventType.UNKNOWN);
  }

  EventType type() {
    return type;
  }

  /** Returns all that follows the header, any checksum included. */
  Body body() {
    return body;
  }
}
