package dev.silovator.app.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.util.DigestUtils;

/**
 * Keeps one edit from silently undoing another. A version is a digest of a record's values and not
 * a counter, so it notices changes made in plain SQL too.
 */
public final class Version {
  private Version() {}

  public static String of(Object... values) {
    StringBuilder text = new StringBuilder();
    for (Object value : values) {
      text.append(value.toString().length()).append(':').append(value);
    }
    return DigestUtils.md5DigestAsHex(text.toString().getBytes(UTF_8));
  }

  /**
   * Refuses an edit that began from other values than the current ones. The caller holds the row's
   * lock.
   *
   * @param sent null to overwrite whatever is there
   * @param reading the current values, for the message
   */
  public static void check(@Nullable String sent, String current, String reading) {
    if (sent != null && !sent.equals(current)) {
      throw new Outdated(current, reading);
    }
  }

  static final class Outdated extends Refusal {
    private static final long serialVersionUID = 1L;

    final String current;

    Outdated(String current, String reading) {
      super(
          HttpStatus.CONFLICT,
          "Someone changed this since you read it, so nothing was saved. It now reads: " + reading);
      this.current = current;
    }
  }
}
