package dev.silovator.web;

import dev.silovator.SiloResponse;
import dev.silovator.SiloTenants;
import dev.silovator.read.Basis;
import dev.silovator.read.Callers;
import dev.silovator.read.Request;
import dev.silovator.settings.Release;
import dev.silovator.settings.SiloProperties;
import dev.silovator.web.CachedResponse.Content;
import dev.silovator.web.CachedResponse.Variant;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.http.HttpHeaders;
import org.springframework.util.CollectionUtils;
import org.springframework.web.filter.OncePerRequestFilter;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.support.RequestContextUtils;
import org.springframework.web.util.ContentCachingResponseWrapper;

/**
 * Gives {@link SiloResponse} handlers ETags and the byte cache, and admins {@code ?skip_cache=1}.
 * As the last filter it buffers the response. As the last interceptor it serves from the cache, so
 * that every check on a rendered response also applies to a cached one.
 */
public final class ResponseFilter extends OncePerRequestFilter
    implements Ordered, HandlerInterceptor {
  private static final String EXCHANGE = ResponseFilter.class.getName();

  private final Callers callers;
  private final @Nullable SiloTenants tenants;
  private final String adminRole;
  private final String release;
  private final ResponseCache cache;
  private final Map<Method, Boolean> securedMethods = new ConcurrentHashMap<>();

  public ResponseFilter(Callers callers, SiloProperties settings, @Nullable SiloTenants tenants) {
    this.callers = callers;
    this.tenants = tenants;
    this.adminRole = settings.web().adminRole();
    this.release = Release.of(settings);
    this.cache = new ResponseCache(settings.web().cacheSize().toBytes());
  }

  ResponseCache getCache() {
    return cache;
  }

  @Override
  public int getOrder() {
    return LOWEST_PRECEDENCE;
  }

  @Override
  protected void doFilterInternal(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws ServletException, IOException {
    Request reads = callers.request();
    if (reads == null || InputRecorder.find(request) == null) {
      chain.doFilter(request, response);
      return;
    }
    Buffering buffering =
        new Buffering(
            response,
            () ->
                request.getAttribute(EXCHANGE) != null
                    && !request.isAsyncStarted()
                    && request.getDispatcherType() != DispatcherType.ASYNC);
    chain.doFilter(request, buffering);
    ContentCachingResponseWrapper buffer = buffering.held();
    if (buffer == null) {
      return;
    }
    Basis basis = reads.basis();
    if (basis != null
        && response.getStatus() == HttpServletResponse.SC_OK
        && !response.isCommitted()
        && !response.containsHeader(HttpHeaders.ETAG)
        && CollectionUtils.isEmpty(RequestContextUtils.getInputFlashMap(request))) {
      Rendering rendering =
          new Rendering(
              basis,
              new ByteArrayResource(buffer.getContentAsByteArray()),
              buffering.getExplicitLocale());
      long etag = completeResponse(request, response, reads, rendering);
      if (CachedResponse.checkNotModified(
          ((Exchange) request.getAttribute(EXCHANGE)).recorder().getRequest(), response, etag)) {
        return;
      }
    }
    buffer.copyBodyToResponse();
  }

  @Override
  public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler)
      throws IOException {
    Request reads = callers.request();
    InputRecorder recorder = InputRecorder.find(request);
    if (reads == null
        || recorder == null
        || request.getDispatcherType() != DispatcherType.REQUEST) {
      return true;
    }
    if (request.getQueryString() != null
        && "1".equals(request.getParameter("skip_cache"))
        && request.isUserInRole(adminRole)) {
      reads.skipCache();
      return true;
    }
    SiloResponse annotation =
        handler instanceof HandlerMethod method ? findAnnotation(method) : null;
    if (annotation == null) {
      recorder.stopRecording();
      return true;
    }
    Method method = ((HandlerMethod) handler).getMethod();
    boolean anonymous =
        Exchange.isAnonymous(request, recorder)
            && !securedMethods.computeIfAbsent(method, _ -> isSecured((HandlerMethod) handler));
    // Before startHandler(), since resolving the tenant may read the request as a filter does.
    String tenant =
        tenants == null ? null : Objects.requireNonNullElse(tenants.getCurrentTenant(), "");
    recorder.startHandler();
    Exchange exchange =
        new Exchange(
            recorder,
            method,
            annotation.open() && tenants == null,
            anonymous,
            tenant,
            Headers.copyFrom(response));
    if (anonymous && !reads.hasRunSql() && sendCached(response, reads, exchange)) {
      return false;
    }
    reads.startHandler();
    request.setAttribute(EXCHANGE, exchange);
    return true;
  }

  private boolean sendCached(HttpServletResponse response, Request reads, Exchange exchange)
      throws IOException {
    InputRecorder recorder = exchange.recorder();
    CachedResponse cached = cache.find(exchange.getCacheKey(), recorder::encodeValues);
    if (cached == null
        || !cached.handler().equals(exchange.handler())
        || !cached.variant().inputs().containsAll(recorder.getInputs())
        || (cached.filterDigest() != null
            && cached.filterDigest() != exchange.computeFilterDigest())
        || !reads.confirms(cached.basis())) {
      return false;
    }
    cached.send(recorder.getRequest(), response, cached.content().headers());
    if (exchange.open()) {
      recorder.getRequest().setAttribute(OpenResponseFilter.CACHED_RESPONSE, cached);
    }
    return true;
  }

  /**
   * Sets {@code Vary} and {@code Cache-Control}, caches the response if it may, returns its ETag.
   */
  private long completeResponse(
      HttpServletRequest request,
      HttpServletResponse response,
      Request reads,
      Rendering rendering) {
    Exchange exchange = (Exchange) request.getAttribute(EXCHANGE);
    InputRecorder recorder = exchange.recorder();
    CacheDirectives.getVaryNames(response).forEach(recorder::recordHeader);
    boolean anonymous = exchange.anonymous() && Exchange.isAnonymous(request, recorder);
    boolean repeatable =
        exchange.isRepeatable(reads, response)
            && !exchange.containsRequestId(rendering.body(), getHandlerHeaders(exchange, response));
    boolean cacheable =
        anonymous
            && repeatable
            && !recorder.hasReadCsrfToken()
            && CacheDirectives.isStorable(response);

    CacheDirectives.addVary(
        response,
        Stream.concat(recorder.getInputs().stream(), recorder.getCorrelationInputs().stream())
            .toList());
    if (!response.containsHeader(HttpHeaders.CACHE_CONTROL)) {
      boolean shared =
          cacheable && exchange.isDescribedByVary() && !recorder.hasFilterReadIdentity();
      response.setHeader(HttpHeaders.CACHE_CONTROL, shared ? "no-cache" : "private, no-cache");
    } else if (!exchange.isDescribedByVary() && CacheDirectives.isStorable(response)) {
      response.addHeader(HttpHeaders.CACHE_CONTROL, "private");
    }

    // A masked CSRF token and the elapsed time differ in every rendering of the same page.
    boolean ignoresBody = repeatable && (recorder.hasReadCsrfToken() || reads.isShown());
    long etag =
        exchange.computeEtag(
            request,
            release + '\n' + rendering.basis().digest() + '\n' + rendering.locale(),
            ignoresBody ? null : rendering.body());
    if (cacheable && request.getMethod().equals("GET")) {
      storeResponse(exchange, response, rendering, etag);
    }
    return etag;
  }

  private void storeResponse(
      Exchange exchange, HttpServletResponse response, Rendering rendering, long etag) {
    String key = exchange.getCacheKey();
    InputRecorder recorder = exchange.recorder();
    Variant variant = cache.createVariant(key, recorder);
    if (variant == null) {
      return;
    }
    Headers headers = getHandlerHeaders(exchange, response);
    Long filterDigest = exchange.computeFilterDigest();
    Headers openHeaders = null;
    CachedResponse previous = cache.find(key, recorder::encodeValues);
    if (previous != null
        && previous.etag() == etag
        && previous.content().headers().changes().equals(headers.changes())) {
      // A client that holds this response gets 304, whose headers cannot stand for those of a 200.
      openHeaders = previous.openHeaders();
      if (!filterDigest.equals(previous.filterDigest())) {
        filterDigest = null;
      }
    }
    Content content =
        new Content(
            response.getContentType(),
            rendering.locale(),
            headers,
            cache.pack(exchange.handler(), rendering.body()),
            rendering.body().length);
    CachedResponse cached =
        new CachedResponse(
            variant,
            exchange.handler(),
            rendering.basis(),
            etag,
            content,
            filterDigest,
            openHeaders);
    cache.put(key, cached);
    if (exchange.open()) {
      recorder.getRequest().setAttribute(OpenResponseFilter.CACHED_RESPONSE, cached);
    }
  }

  private static Headers getHandlerHeaders(Exchange exchange, HttpServletResponse response) {
    return Headers.computeChanges(exchange.filterHeaders(), Headers.copyFrom(response));
  }

  private static @Nullable SiloResponse findAnnotation(HandlerMethod handler) {
    SiloResponse onMethod = handler.getMethodAnnotation(SiloResponse.class);
    return onMethod != null
        ? onMethod
        : AnnotatedElementUtils.findMergedAnnotation(handler.getBeanType(), SiloResponse.class);
  }

  /** Method security acts after every interceptor, so a cached response would skip it. */
  private static boolean isSecured(HandlerMethod handler) {
    return Stream.<AnnotatedElement>of(handler.getMethod(), handler.getBeanType())
        .flatMap(element ->
            MergedAnnotations.from(element, MergedAnnotations.SearchStrategy.TYPE_HIERARCHY)
                .stream())
        .anyMatch(annotation -> annotation.getType().getName().contains(".security."));
  }

  /** What the handler and the view produced. */
  private record Rendering(Basis basis, ByteArrayResource content, @Nullable Locale locale) {
    byte[] body() {
      return content.getByteArray();
    }
  }
}
