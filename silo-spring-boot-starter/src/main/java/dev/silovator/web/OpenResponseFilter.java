package dev.silovator.web;

import dev.silovator.SiloResponse;
import dev.silovator.read.Callers;
import dev.silovator.read.Request;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.http.HttpHeaders;
import org.springframework.web.util.WebUtils;

/**
 * The outermost filter. It serves the cached responses of {@link SiloResponse#open()} handlers, and
 * records the inputs of every other GET and HEAD.
 */
public final class OpenResponseFilter implements Filter {
  /** The request attribute that holds an open handler's response, once it is cached. */
  static final String CACHED_RESPONSE = OpenResponseFilter.class.getName();

  private final Callers callers;
  private final ResponseCache cache;
  private final Map<Method, Map<String, List<String>>> previousFilterHeaders =
      new ConcurrentHashMap<>();

  public OpenResponseFilter(Callers callers, ResponseFilter responseFilter) {
    this.callers = callers;
    this.cache = responseFilter.getCache();
  }

  @Override
  public void doFilter(
      ServletRequest servletRequest, ServletResponse servletResponse, FilterChain chain)
      throws IOException, ServletException {
    if (!(servletRequest instanceof HttpServletRequest request
        && servletResponse instanceof HttpServletResponse response
        && request.getDispatcherType() == DispatcherType.REQUEST
        && (request.getMethod().equals("GET") || request.getMethod().equals("HEAD")))) {
      chain.doFilter(servletRequest, servletResponse);
      return;
    }
    String url = maySkipFilters(request) ? ResponseCache.getUrl(request) : null;
    if (url != null && sendCached(url, request, response)) {
      return;
    }
    InputRecorder recorder = new InputRecorder(request);
    chain.doFilter(new RecordingRequest(recorder), response);
    if (url != null
        && request.getAttribute(CACHED_RESPONSE) instanceof CachedResponse cached
        && isDeterminedByKey(cached, recorder, response)) {
      storeOpenHeaders(url, cached, recorder, response);
    }
  }

  private boolean maySkipFilters(HttpServletRequest request) {
    return request.getMethod().equals("GET")
        && request.getHeader(HttpHeaders.AUTHORIZATION) == null
        && request.getHeader(PositionFilter.POSITION) == null
        && request.getRequestedSessionId() == null
        && request.getUserPrincipal() == null
        && (request.getHeader(HttpHeaders.COOKIE) == null
            || WebUtils.getCookie(request, PositionFilter.POSITION) == null)
        && callers.request() == null;
  }

  private boolean sendCached(String url, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    CachedResponse cached =
        cache.find(url, inputs -> Input.encodeValues(inputs, request, Map.of()));
    if (cached == null || cached.openHeaders() == null) {
      return false;
    }
    try (Request reads = callers.beginRequest()) {
      if (!reads.confirms(cached.basis())) {
        return false;
      }
      PositionFilter.stampSource(response, reads);
    }
    cached.send(request, response, cached.openHeaders());
    return true;
  }

  /** Returns whether the filters read nothing outside the key, and left the response shareable. */
  private static boolean isDeterminedByKey(
      CachedResponse cached, InputRecorder recorder, HttpServletResponse response) {
    return response.getStatus() == HttpServletResponse.SC_OK
        && CacheDirectives.isStorable(response)
        && recorder.getCorrelationInputs().isEmpty()
        && !recorder.hasFilterReadIdentity()
        && cached.variant().inputs().containsAll(recorder.getInputs());
  }

  /**
   * A generated id shows only as a header that differs between two requests, so the filters are
   * skipped only once they have set the same headers twice in a row for this handler.
   */
  private void storeOpenHeaders(
      String url, CachedResponse cached, InputRecorder recorder, HttpServletResponse response) {
    Map<String, List<String>> headers = Headers.copyFrom(response);
    Headers handlerHeaders = cached.content().headers();
    List<String> handlerEncoding = handlerHeaders.getValues(HttpHeaders.CONTENT_ENCODING);
    if (handlerEncoding.isEmpty() && headers.remove(HttpHeaders.CONTENT_ENCODING) != null) {
      // The container compresses a hit as it does a miss. A filter that compresses has to run.
      if (recorder.getInputs().contains(Input.ofHeader(HttpHeaders.ACCEPT_ENCODING))) {
        return;
      }
    } else if (!hasLength(response, cached.content().length())) {
      return;
    }
    Headers openHeaders = Headers.computeChanges(Map.of(), headers);
    headers
        .entrySet()
        .removeIf(header -> header.getValue().equals(handlerHeaders.getValues(header.getKey())));
    if (Objects.equals(previousFilterHeaders.put(cached.handler(), headers), headers)) {
      cache.put(url, cached.withOpenHeaders(openHeaders));
    }
  }

  /** A different {@code Content-Length} means that a filter has rewritten the body. */
  private static boolean hasLength(HttpServletResponse response, int expectedLength) {
    String length = response.getHeader(HttpHeaders.CONTENT_LENGTH);
    return length == null || length.equals(Integer.toString(expectedLength));
  }
}
