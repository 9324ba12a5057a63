package dev.silovator.web;

import jakarta.servlet.ServletRequest;
import java.util.regex.Pattern;

/** Recognizes framework code that reads every request for events and traces only. */
final class CallSites {
  private static final StackWalker WALKER =
      StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);
  private static final Pattern ACCESSOR =
      Pattern.compile(
          "java\\.|dev\\.silovator\\.web\\.(CallSites|InputRecorder)$"
              + "|org\\.springframework\\.http\\.(HttpHeaders|server\\.Servlet)");
  private static final Pattern DIAGNOSTIC =
      Pattern.compile(
          "io\\.(micrometer|opentelemetry)\\.|brave\\.|org\\.springframework\\."
              + "(http\\.server\\.observation\\.|web\\.servlet\\.FrameworkServlet$"
              + "|security\\.web\\.authentication\\.WebAuthenticationDetails$)");

  private CallSites() {}

  /** Returns whether the nearest caller that is not a request wrapper is such code. */
  static boolean isDiagnostic() {
    return WALKER.walk(frames ->
        frames
            .map(StackWalker.StackFrame::getDeclaringClass)
            .filter(type -> !ServletRequest.class.isAssignableFrom(type))
            .map(Class::getName)
            .filter(name -> !ACCESSOR.matcher(name).lookingAt())
            .findFirst()
            .filter(name -> DIAGNOSTIC.matcher(name).lookingAt())
            .isPresent());
  }
}
