package dev.silovator.events;

import org.jspecify.annotations.Nullable;

/** A message is not an event that this release can read. The text names the cause. */
public final class MalformedEventException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  MalformedEventException(String reason) {
    this(reason, null);
  }

  MalformedEventException(String reason, @Nullable Throwable cause) {
    super("Malformed event: " + reason, cause);
  }
}
