package dev.silovator.build;

import dev.silovator.loop.Outage;
import org.jspecify.annotations.Nullable;

/** Says that MySQL could not answer, as opposed to a presenter being at fault. */
public final class ModelUnavailableException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public ModelUnavailableException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  public ModelUnavailableException(Throwable cause) {
    this("MySQL did not answer: " + Outage.describe(cause), cause);
  }
}
