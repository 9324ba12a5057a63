package dev.silovator.capture;

import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;

/** A stretch of a stream with a known length, read as the binary log's little-endian fields. */
final class Body extends InputStream {
  private final InputStream source;
  private long remaining;

  Body(InputStream source, long length) {
    this.source = source;
    this.remaining = length;
  }

  Body(byte[] bytes) {
    this(new ByteArrayInputStream(bytes), bytes.length);
  }

  long remaining() {
    return remaining;
  }

  /**
   * Returns the next bytes as a body of their own, to be read to its end before this one goes on.
   */
  Body slice(long length) throws UndecodableException {
    take(length);
    return new Body(source, length);
  }

  byte[] bytes(long length) throws IOException {
    take(length);
    byte[] bytes = new byte[Math.toIntExact(length)];
    if (source.readNBytes(bytes, 0, bytes.length) < length) {
      throw new EOFException("The binary log ends inside an event");
    }
    return bytes;
  }

  long number(int length) throws IOException {
    return littleEndian(bytes(length));
  }

  /** Reads a number of one, three, four or nine bytes. */
  long packed() throws IOException {
    long first = number(1);
    return first < 252 ? first : number(first == 252 ? 2 : first == 253 ? 3 : 8);
  }

  void discard(long length) throws IOException {
    take(length);
    source.skipNBytes(length);
  }

  static long littleEndian(byte[] bytes) {
    long number = 0;
    for (int i = bytes.length - 1; i >= 0; i--) {
      number = (number << 8) | (bytes[i] & 0xFF);
    }
    return number;
  }

  @Override
  public int read() throws IOException {
    return remaining == 0 ? -1 : (int) number(1);
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    if (remaining == 0) {
      return -1;
    }
    int count = source.read(bytes, offset, (int) Math.min(length, remaining));
    if (count < 0) {
      throw new EOFException("The binary log ends inside an event");
    }
    remaining -= count;
    return count;
  }

  private void take(long length) throws UndecodableException {
    if (length < 0 || length > remaining) {
      throw new UndecodableException("a field runs past the end of its event");
    }
    remaining -= length;
  }
}
