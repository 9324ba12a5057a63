package dev.silovator.capture;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;

/**
 * The payloads of MySQL's packets as one stream, so that an event of any size is never held whole.
 */
final class Packets extends InputStream {
  private final InputStream wire;
  private int remaining;

  Packets(InputStream wire) {
    this.wire = wire;
  }

  @Override
  public int read() throws IOException {
    enterPacket();
    remaining--;
    return notEnd(wire.read());
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    if (length == 0) {
      return 0;
    }
    enterPacket();
    int count = notEnd(wire.read(bytes, offset, Math.min(length, remaining)));
    remaining -= count;
    return count;
  }

  /** Returns what is left of the current packet. */
  byte[] rest() throws IOException {
    return readNBytes(remaining);
  }

  private void enterPacket() throws IOException {
    while (remaining == 0) {
      for (int shift = 0; shift < 24; shift += 8) {
        remaining |= notEnd(wire.read()) << shift;
      }
      notEnd(wire.read()); // The sequence number.
    }
  }

  private static int notEnd(int result) throws EOFException {
    if (result < 0) {
      throw new EOFException("MySQL closed the connection that carried its binary log");
    }
    return result;
  }
}
