package dev.silovator.autoconfigure;

import dev.silovator.Silo;
import dev.silovator.settings.Misconfigured;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.NoSuchBeanDefinitionException;
import org.springframework.boot.diagnostics.FailureAnalysis;
import org.springframework.boot.diagnostics.FailureAnalyzer;
import org.springframework.core.annotation.Order;

/** Shows the fix for a failed start in place of a stack trace. */
@Order(0)
final class StartFailures implements FailureAnalyzer {

  @Override
  public @Nullable FailureAnalysis analyze(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof Misconfigured) {
        return new FailureAnalysis(cause.getMessage(), null, cause);
      }
      if (cause instanceof NoSuchBeanDefinitionException missing
          && missing.getNumberOfBeansFound() == 0
          && missing.getResolvableType() != null
          && missing.getResolvableType().toClass() == Silo.class) {
        return new FailureAnalysis(
            "No presenter gives a " + missing.getResolvableType() + ".",
            "Check that a @Presenter class implements that interface, that the first type is its key's, and that it is in a package of the application or of silo.packages.",
            cause);
      }
    }
    return null;
  }
}
