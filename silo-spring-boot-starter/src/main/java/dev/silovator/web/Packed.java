package dev.silovator.web;

import java.util.Arrays;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.Inflater;
import org.springframework.util.Assert;

/**
 * A body, compressed against another of the same handler. Pages share most of their markup, so the
 * cache holds several times as many.
 */
final class Packed {
  private final byte[] sample;
  private final byte[] bytes;
  private final int length;

  Packed(byte[] body, byte[] sample) {
    this.sample = sample;
    this.length = body.length;
    Deflater deflater = new Deflater(Deflater.DEFAULT_COMPRESSION, true);
    try {
      deflater.setDictionary(sample);
      deflater.setInput(body);
      deflater.finish();
      // No longer than the body: one that does not fit is held as it is.
      byte[] packed = new byte[length];
      int size = deflater.deflate(packed);
      this.bytes = deflater.finished() && size < length ? Arrays.copyOf(packed, size) : body;
    } finally {
      deflater.end();
    }
  }

  int size() {
    return bytes.length;
  }

  byte[] unpack() {
    if (bytes.length == length) {
      return bytes;
    }
    Inflater inflater = new Inflater(true);
    try {
      inflater.setDictionary(sample);
      inflater.setInput(bytes);
      byte[] body = new byte[length];
      Assert.state(inflater.inflate(body) == length, "A kept response is not whole");
      return body;
    } catch (DataFormatException e) {
      throw new IllegalStateException(e);
    } finally {
      inflater.end();
    }
  }
}
