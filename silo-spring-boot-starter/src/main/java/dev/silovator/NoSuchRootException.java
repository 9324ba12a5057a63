package dev.silovator;

/**
 * Says that a key has no document. {@link Silo#get} throws it, and a presenter may throw it for a
 * key that stands for nothing, such as a page past the last one, so that nothing is stored.
 */
public final class NoSuchRootException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public NoSuchRootException(String message) {
    super(message, null, false, false);
  }
}
