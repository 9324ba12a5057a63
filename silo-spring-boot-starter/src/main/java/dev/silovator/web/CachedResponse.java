package dev.silovator.web;

import dev.silovator.read.Basis;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.web.context.request.ServletWebRequest;

/**
 * An anonymous response, as bytes.
 *
 * @param variant the requests that it answers
 * @param handler the method that rendered it
 * @param basis the documents that it read
 * @param etag the number in its ETag
 * @param content what the handler and the view wrote
 * @param filterDigest a hash of the headers that filters had set and the request ids that they had
 *     read, any of which the body may contain. It answers only requests with the same digest. Null
 *     once two requests with different digests have rendered the same response.
 * @param openHeaders every header, the filters' included, once it may be sent ahead of the filters
 */
record CachedResponse(
    Variant variant,
    Method handler,
    Basis basis,
    long etag,
    Content content,
    @Nullable Long filterDigest,
    @Nullable Headers openHeaders) {

  /** The requests whose {@code inputs} encode to {@code values}. */
  record Variant(List<Input> inputs, String values) {}

  /** The body, and the handler's changes to the headers. */
  record Content(
      @Nullable String type, @Nullable Locale locale, Headers headers, Packed body, int length) {}

  /** Sets the ETag, and returns whether that has answered the request with 304. */
  static boolean checkNotModified(
      HttpServletRequest request, HttpServletResponse response, long number) {
    String etag = "W/\"" + Long.toHexString(number) + "\"";
    response.setHeader(HttpHeaders.ETAG, etag);
    return request.getHeader(HttpHeaders.IF_NONE_MATCH) != null
        && new ServletWebRequest(request, response).checkNotModified(etag);
  }

  CachedResponse withOpenHeaders(Headers headers) {
    return new CachedResponse(variant, handler, basis, etag, content, filterDigest, headers);
  }

  /** Returns the heap that it takes. */
  int estimateBytes() {
    return 160
        + variant.values().length()
        + basis.bytes()
        + content.headers().bytes()
        + (openHeaders == null ? 0 : openHeaders.bytes())
        + content.body().size();
  }

  void send(HttpServletRequest request, HttpServletResponse response, Headers headers)
      throws IOException {
    headers.applyTo(response);
    if (!checkNotModified(request, response, etag)) {
      if (content.locale() != null) {
        response.setLocale(content.locale());
      }
      response.setContentType(content.type());
      response.setContentLength(content.length());
      response.getOutputStream().write(content.body().unpack());
    }
  }
}
