package dev.silovator.schema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.springframework.jdbc.core.JdbcOperations;

/**
 * Keyed digests of text and bytes, equal wherever MySQL finds the values equal. Only the server
 * knows its collations, so digesting text costs a query, one for many values.
 */
public final class Digests {
  /** Starts every digest, so that one cannot be taken for a spelling of bytes. */
  public static final String PREFIX = "#";

  private static final int VALUES_PER_QUERY = 256;

  private final SecretKeySpec key;

  public Digests(byte[] secret) {
    this.key = new SecretKeySpec(secret, "HmacSHA256");
  }

  /** Returns the digest of each spelling of a {@code TEXT} or {@code BYTES} column, in order. */
  public List<String> of(JdbcOperations jdbc, Column column, List<String> spellings) {
    Mac mac = newMac();
    List<String> digests = new ArrayList<>(spellings.size());
    if (column.kind() != ValueKind.TEXT) {
      spellings.forEach(hex -> digests.add(digest(mac, hex.getBytes(UTF_8))));
      return digests;
    }
    String weight = weight(requireNonNull(column.charset()), requireNonNull(column.collation()));
    for (int from = 0; from < spellings.size(); from += VALUES_PER_QUERY) {
      List<String> chunk =
          spellings.subList(from, Math.min(spellings.size(), from + VALUES_PER_QUERY));
      jdbc.query(
          "select " + String.join(",", Collections.nCopies(chunk.size(), weight)),
          row -> {
            for (int i = 1; i <= chunk.size(); i++) {
              digests.add(digest(mac, Objects.requireNonNullElse(row.getBytes(i), new byte[0])));
            }
          },
          chunk.toArray());
    }
    return digests;
  }

  /** Returns SQL for bytes that are equal for all texts that the collation finds equal. */
  private static String weight(String charset, String collation) {
    String text = "convert(%s using " + charset + ") collate " + collation;
    if (collation.contains("_0900_")) {
      return "weight_string(" + text.formatted("?") + ")";
    }
    // The older collations ignore trailing spaces, and whatever else weighs as a space does.
    return "trim(trailing weight_string(%s) from weight_string(rtrim(%s)))"
        .formatted(text.formatted("' '"), text.formatted("?"));
  }

  private Mac newMac() {
    try {
      Mac mac = Mac.getInstance(key.getAlgorithm());
      mac.init(key);
      return mac;
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  private static String digest(Mac mac, byte[] bytes) {
    return PREFIX + HexFormat.of().formatHex(mac.doFinal(bytes), 0, 12);
  }
}
