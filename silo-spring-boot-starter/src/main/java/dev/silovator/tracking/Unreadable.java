package dev.silovator.tracking;

/** SQL that cannot be analysed. The message completes "because …", and quotes no literal. */
final class Unreadable extends RuntimeException {
  private static final long serialVersionUID = 1;

  Unreadable(String reason) {
    super(reason, null, false, false);
  }
}
