package dev.silovator.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** The 64-bit hash behind tags, versions and ETags. It is the same in every process and release. */
public final class Hashes {
  private Hashes() {}

  public static long of(String text) {
    return of(ByteBuffer.wrap(text.getBytes(UTF_8)));
  }

  public static long of(ByteBuffer bytes) {
    try {
      MessageDigest sha = MessageDigest.getInstance("SHA-256");
      sha.update(bytes);
      return ByteBuffer.wrap(sha.digest()).getLong();
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
