package dev.silovator.web;

import jakarta.servlet.http.HttpServletRequest;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Collects the inputs that filters, interceptors, the handler and the view read from one request. A
 * filter's reads count because it can pass a value on where that cannot be seen.
 */
final class InputRecorder {
  private static final String ATTRIBUTE = InputRecorder.class.getName();
  private static final Pattern FRAMEWORK_ATTRIBUTE =
      Pattern.compile(
          "(org\\.(springframework|apache|thymeleaf|eclipse)|jakarta|io\\.micrometer|dev\\.silovator\\.web)\\.");
  private static final Pattern CORRELATION_HEADER =
      Pattern.compile(
          "(x-)?(request|correlation|trace)-id|trace(parent|state)|b3|x-b3-.+|cf-ray"
              + "|x-amzn-trace-id|x-amz-cf-id|x-cloud-trace-context");

  /** Headers that identify nobody, so that a filter's reading them does not suggest a login. */
  private static final Pattern NEGOTIATION_HEADER =
      Pattern.compile(
          "accept(-.+)?|content-(type|length)|origin|host|user-agent|(x-)?forwarded(-.+)?|sec-.+");

  private final HttpServletRequest request;
  private final Set<Input> inputs = new TreeSet<>();
  private final Set<Input> filterInputs = new HashSet<>();
  private final Set<Input> correlationInputs = new TreeSet<>();
  private final Map<String, Object> attributes = new HashMap<>();
  private boolean handlerStarted;
  private boolean perRequestValueRead;
  private boolean csrfTokenRead;
  private volatile boolean stopped;

  InputRecorder(HttpServletRequest request) {
    this.request = request;
    request.setAttribute(ATTRIBUTE, this);
  }

  /** Returns the recorder of {@code request}, or null unless it is a GET or a HEAD. */
  static @Nullable InputRecorder find(HttpServletRequest request) {
    return (InputRecorder) request.getAttribute(ATTRIBUTE);
  }

  /** Returns the container's request, on which reads are not recorded. */
  HttpServletRequest getRequest() {
    return request;
  }

  /** Stops recording for a handler whose responses are never cached. */
  void stopRecording() {
    stopped = true;
  }

  boolean isRecording() {
    return !stopped;
  }

  /** Marks the end of the filters and interceptors, and copies the attributes that they set. */
  synchronized void startHandler() {
    handlerStarted = true;
    filterInputs.addAll(inputs);
    for (String name : Collections.list(request.getAttributeNames())) {
      if (!FRAMEWORK_ATTRIBUTE.matcher(name).lookingAt()) {
        Object value = request.getAttribute(name);
        attributes.put(name, isScalar(value) ? value : Opaque.VALUE);
      }
    }
  }

  synchronized void recordInput(Input input) {
    inputs.add(input);
  }

  synchronized void recordHeader(String name) {
    Input input = Input.ofHeader(name);
    if (stopped || Input.PROTOCOL_HEADERS.contains(input.name())) {
      return;
    }
    if (handlerStarted || !CORRELATION_HEADER.matcher(input.name()).matches()) {
      inputs.add(input);
    } else if (!CallSites.isDiagnostic()) {
      correlationInputs.add(input);
    }
  }

  synchronized void recordAttribute(String name, @Nullable Object value) {
    if (name.equals(Input.CLIENT_CERTIFICATE.name())) {
      inputs.add(Input.CLIENT_CERTIFICATE);
    } else if (handlerStarted && !stopped) {
      if (name.equals("_csrf")
          || name.endsWith(".CsrfToken")
          || name.endsWith("DeferredCsrfToken")) {
        csrfTokenRead |= value != null;
      } else if (!FRAMEWORK_ATTRIBUTE.matcher(name).lookingAt()) {
        inputs.add(new Input(Input.Kind.ATTRIBUTE, name));
        perRequestValueRead |= attributes.get(name) == Opaque.VALUE;
      }
    }
  }

  /** Records a read of something that no later request can be compared by. */
  synchronized void recordPerRequestValue() {
    perRequestValueRead = true;
  }

  synchronized boolean hasReadPerRequestValue() {
    return perRequestValueRead;
  }

  synchronized boolean hasReadCsrfToken() {
    return csrfTokenRead;
  }

  /** Returns the inputs in a stable order. */
  synchronized List<Input> getInputs() {
    return List.copyOf(inputs);
  }

  /** Returns the inputs that have a value in this request. */
  synchronized List<Input> getPresentInputs() {
    return inputs.stream().filter(input -> input.readValue(request, attributes) != null).toList();
  }

  /**
   * Returns the request ids and trace headers that filters read. Most only log or echo them, so
   * they are not part of the key; see {@link CachedResponse#filterDigest()}.
   */
  synchronized List<Input> getCorrelationInputs() {
    return List.copyOf(correlationInputs);
  }

  /** Returns whether a filter read a value by which it may have authenticated the client. */
  synchronized boolean hasFilterReadIdentity() {
    return getPresentInputs().stream()
        .filter(filterInputs::contains)
        .anyMatch(input ->
            input.kind() == Input.Kind.COOKIE
                || (input.kind() == Input.Kind.HEADER
                    && !NEGOTIATION_HEADER.matcher(input.name()).matches()));
  }

  synchronized String encodeValues(List<Input> selected) {
    return Input.encodeValues(selected, request, attributes);
  }

  private static boolean isScalar(@Nullable Object value) {
    return value instanceof String
        || value instanceof Number
        || value instanceof Boolean
        || value instanceof Enum<?>
        || value instanceof UUID;
  }

  /** Stands for an attribute value whose {@code toString()} need not identify it. */
  private enum Opaque {
    VALUE
  }
}
