package dev.silovator.settings;

/**
 * A mistake that stops the start. Its message names the subject and the fix, and is all that is
 * shown.
 */
public final class Misconfigured extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  public Misconfigured(String message) {
    super(message);
  }

  public Misconfigured(String message, Throwable cause) {
    super(message, cause);
  }
}
