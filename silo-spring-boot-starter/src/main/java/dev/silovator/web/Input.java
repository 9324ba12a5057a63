package dev.silovator.web;

import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A part of a request, other than its URL, that a response read.
 *
 * @param kind which part
 * @param name a lower-case header name, a cookie name or an attribute name; otherwise empty
 */
record Input(Kind kind, String name) implements Comparable<Input> {
  static final Input HEADER_NAMES = new Input(Kind.HEADER_NAMES, "");
  static final Input COOKIE_NAMES = new Input(Kind.COOKIE_NAMES, "");
  static final Input CLIENT_ADDRESS = new Input(Kind.CLIENT_ADDRESS, "");
  static final Input CLIENT_CERTIFICATE =
      new Input(Kind.CLIENT_CERTIFICATE, "jakarta.servlet.request.X509Certificate");

  /** Headers that select a status or a position, and not a representation. */
  static final Set<String> PROTOCOL_HEADERS =
      Set.of("if-none-match", "if-modified-since", "silo-position");

  private static final Pattern CREDENTIAL_NAME =
      Pattern.compile("(?i)auth|token|key|secret|session|password|signature|jwt");
  private static final Comparator<Input> ORDER =
      Comparator.comparing(Input::kind).thenComparing(Input::name);

  enum Kind {
    HEADER,
    HEADER_NAMES,
    COOKIE,
    COOKIE_NAMES,
    ATTRIBUTE,
    CLIENT_ADDRESS,
    CLIENT_CERTIFICATE
  }

  static Input ofHeader(String name) {
    return new Input(Kind.HEADER, name.toLowerCase(Locale.ROOT));
  }

  /**
   * Returns the values of {@code inputs} as one string that differs whenever a value differs.
   *
   * @param request the container's request, on which reads are not recorded
   * @param attributes the application's request attributes as they were before the handler ran
   */
  static String encodeValues(
      List<Input> inputs, HttpServletRequest request, Map<String, Object> attributes) {
    StringBuilder encoded = new StringBuilder();
    for (Input input : inputs) {
      String value = input.readValue(request, attributes);
      if (value != null) {
        encoded.append(value.length()).append(':').append(value);
      }
      encoded.append(';');
    }
    return encoded.toString();
  }

  /** Returns the value in {@code request}, or null if it is absent. */
  @Nullable String readValue(HttpServletRequest request, Map<String, Object> attributes) {
    return switch (kind) {
      case HEADER ->
          request.getHeader(name) == null
              ? null
              : String.join("\n", Collections.list(request.getHeaders(name)));
      case HEADER_NAMES ->
          joinLines(
              Collections.list(request.getHeaderNames()).stream()
                  .filter(header -> !PROTOCOL_HEADERS.contains(header.toLowerCase(Locale.ROOT))));
      case COOKIE ->
          joinLines(
              streamCookies(request)
                  .filter(cookie -> cookie.getName().equals(name))
                  .map(Cookie::getValue));
      case COOKIE_NAMES -> joinLines(streamCookies(request).map(Cookie::getName));
      case ATTRIBUTE -> attributes.containsKey(name) ? attributes.get(name).toString() : null;
      case CLIENT_ADDRESS -> request.getRemoteAddr();
      case CLIENT_CERTIFICATE ->
          request.getAttribute(name) instanceof Object[] chain ? Arrays.toString(chain) : null;
    };
  }

  /** Returns the header to list in {@code Vary}, or null if no header carries this input. */
  @Nullable String getVaryHeader() {
    return switch (kind) {
      case HEADER -> name;
      case COOKIE, COOKIE_NAMES -> "cookie";
      case HEADER_NAMES, ATTRIBUTE, CLIENT_ADDRESS, CLIENT_CERTIFICATE -> null;
    };
  }

  /** Returns whether the name suggests a credential, which must be checked on every request. */
  boolean isCredential() {
    return kind == Kind.CLIENT_CERTIFICATE
        || (kind != Kind.ATTRIBUTE && CREDENTIAL_NAME.matcher(name).find());
  }

  @Override
  public int compareTo(Input other) {
    return ORDER.compare(this, other);
  }

  private static Stream<Cookie> streamCookies(HttpServletRequest request) {
    Cookie[] cookies = request.getCookies();
    return cookies == null
        ? Stream.empty()
        : Arrays.stream(cookies)
            .filter(cookie -> !cookie.getName().equals(PositionFilter.POSITION));
  }

  private static @Nullable String joinLines(Stream<String> values) {
    List<String> lines = values.toList();
    return lines.isEmpty() ? null : String.join("\n", lines);
  }
}
