package dev.silovator.web;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.silovator.read.Request;
import dev.silovator.schema.Hashes;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpSession;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.security.Principal;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;
import org.springframework.http.HttpHeaders;

/**
 * A request to a {@link dev.silovator.SiloResponse} handler, as it was after the filters and
 * interceptors.
 *
 * @param recorder its inputs
 * @param handler the handler method
 * @param open whether the response may be served ahead of the filters
 * @param anonymous whether it has no principal, session or credential, and no method security
 * @param tenant the current tenant, or null
 * @param filterHeaders the response headers that filters and interceptors had set
 */
record Exchange(
    InputRecorder recorder,
    Method handler,
    boolean open,
    boolean anonymous,
    @Nullable String tenant,
    Map<String, List<String>> filterHeaders) {

  /** A word of at least 8 characters with a digit, as in a nonce, a UUID or a trace id. */
  private static final Pattern IDENTIFIER =
      Pattern.compile("(?<![\\w+/])(?=[\\w+/]*\\d)[\\w+/]{8,}");

  static boolean isAnonymous(HttpServletRequest request, InputRecorder recorder) {
    return request.getUserPrincipal() == null
        && request.getSession(false) == null
        && recorder.getRequest().getHeader(HttpHeaders.AUTHORIZATION) == null
        && recorder.getPresentInputs().stream().noneMatch(Input::isCredential);
  }

  /** Returns the URL, with the tenant if there is one. */
  String getCacheKey() {
    String url = ResponseCache.getUrl(recorder.getRequest());
    return tenant == null ? url : tenant.length() + ":" + tenant + url;
  }

  /** See {@link CachedResponse#filterDigest()}. */
  long computeFilterDigest() {
    return Hashes.of(filterHeaders + recorder.encodeValues(recorder.getCorrelationInputs()));
  }

  /** Returns whether {@code Vary} can name everything that selects this response. */
  boolean isDescribedByVary() {
    return tenant == null
        && recorder.getPresentInputs().stream().allMatch(input -> input.getVaryHeader() != null);
  }

  /**
   * Returns whether the body or a header of the handler contains an id from the logging context or
   * from a filter's header, which a thread-local can carry without any read of the request.
   */
  boolean containsRequestId(byte[] body, Headers handlerHeaders) {
    Map<String, String> loggingContext =
        Objects.requireNonNullElse(MDC.getCopyOfContextMap(), Map.of());
    List<String> ids =
        Stream.concat(
                loggingContext.values().stream().filter(Objects::nonNull),
                filterHeaders.entrySet().stream()
                    .filter(
                        header -> !header.getKey().equalsIgnoreCase("Strict-Transport-Security"))
                    .flatMap(header -> header.getValue().stream()))
            .flatMap(value -> IDENTIFIER.matcher(value).results().map(MatchResult::group))
            .toList();
    return !ids.isEmpty()
        && ids.stream()
            .anyMatch((new String(body, ISO_8859_1) + handlerHeaders.changes())::contains);
  }

  /**
   * Returns a hash of the URL, the tenant, the user, the inputs and the body.
   *
   * @param prefix identifies the release and the documents
   * @param body null if it differs in each rendering without differing in meaning
   */
  long computeEtag(HttpServletRequest request, String prefix, byte @Nullable [] body) {
    Principal principal = request.getUserPrincipal();
    HttpSession session = request.getSession(false);
    List<Input> inputs = recorder.getPresentInputs();
    return Hashes.of(
        Stream.of(
                prefix,
                handler,
                request.getRequestURI(),
                request.getQueryString(),
                tenant,
                principal == null ? null : principal.getName() + principal.hashCode(),
                session == null ? null : session.getId(),
                recorder.getRequest().getHeader(HttpHeaders.AUTHORIZATION),
                inputs,
                recorder.encodeValues(inputs),
                body == null ? hashAttributes(session) : Hashes.of(ByteBuffer.wrap(body)))
            .toList()
            .toString());
  }

  /**
   * Returns whether equal inputs and documents give this response again. A CSRF token is tied to
   * the session or to a cookie, unless the response is only now setting that cookie.
   */
  boolean isRepeatable(Request reads, HttpServletResponse response) {
    return !reads.hasRunSql()
        && !recorder.hasReadPerRequestValue()
        && !(recorder.hasReadCsrfToken() && response.containsHeader(HttpHeaders.SET_COOKIE));
  }

  private static long hashAttributes(@Nullable HttpSession session) {
    return session == null
        ? 0
        : Collections.list(session.getAttributeNames()).stream()
            .mapToLong(name -> Objects.hash(name, session.getAttribute(name)))
            .sum();
  }
}
