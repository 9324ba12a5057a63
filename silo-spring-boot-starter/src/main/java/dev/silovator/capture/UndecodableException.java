package dev.silovator.capture;

import java.io.IOException;

/** An event's content is not understood, though the stream around it is sound. It holds no data. */
final class UndecodableException extends IOException {
  private static final long serialVersionUID = 1L;

  UndecodableException(String reason) {
    super(reason);
  }
}
