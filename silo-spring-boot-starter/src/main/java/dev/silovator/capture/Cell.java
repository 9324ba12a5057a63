package dev.silovator.capture;

import java.io.IOException;
import java.io.OutputStream;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One value as the log holds it. Of a long one only a hash is kept, enough to see that it changed.
 */
final class Cell {
  static final Cell NULL = new Cell(new byte[0], false);

  /** InnoDB's longest index key, so every wholly indexed value is kept. */
  private static final int MAX_BYTES = 3072;

  private final byte[] bytes;
  private final boolean whole;

  private Cell(byte[] bytes, boolean whole) {
    this.bytes = bytes;
    this.whole = whole;
  }

  static Cell read(Body value) throws IOException {
    if (value.remaining() <= MAX_BYTES) {
      return new Cell(value.bytes(value.remaining()), true);
    }
    try {
      MessageDigest sha = MessageDigest.getInstance("SHA-256");
      value.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), sha));
      return new Cell(sha.digest(), false);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  boolean isNull() {
    return !whole && bytes.length == 0;
  }

  /** Returns the value's bytes, or null if it is SQL NULL or too long. */
  byte @Nullable [] value() {
    return whole ? bytes : null;
  }

  int size() {
    return bytes.length;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Cell cell && whole == cell.whole && Arrays.equals(bytes, cell.bytes);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(bytes);
  }
}
