package dev.silovator;

import org.jspecify.annotations.Nullable;

/** Says that a read has no document to serve and that the model could not answer in time. */
public final class SiloUnavailableException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public SiloUnavailableException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
