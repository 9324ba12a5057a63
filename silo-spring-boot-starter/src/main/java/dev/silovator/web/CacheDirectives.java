package dev.silovator.web;

import jakarta.servlet.http.HttpServletResponse;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.http.HttpHeaders;
import org.springframework.util.StringUtils;

/** Reads and writes {@code Cache-Control} and {@code Vary} (RFC 9111, sections 4.1 and 5.2). */
final class CacheDirectives {
  private static final Pattern QUOTED_STRING = Pattern.compile("\"(?:[^\"\\\\]|\\\\.)*+\"");

  private CacheDirectives() {}

  /** Returns whether a shared cache may store {@code response} with all of its headers. */
  static boolean isStorable(HttpServletResponse response) {
    return !response.containsHeader(HttpHeaders.SET_COOKIE)
        && !getVaryNames(response).contains("*")
        && parseList(response, HttpHeaders.CACHE_CONTROL)
            .noneMatch(directive ->
                directive.startsWith("private")
                    || directive.equals("no-store")
                    || directive.startsWith("no-cache="));
  }

  /** Returns the lower-case names in {@code Vary}. */
  static List<String> getVaryNames(HttpServletResponse response) {
    return parseList(response, HttpHeaders.VARY).toList();
  }

  /** Adds the headers behind {@code inputs} to {@code Vary}, on one line for older proxies. */
  static void addVary(HttpServletResponse response, List<Input> inputs) {
    List<String> names =
        Stream.concat(
                getVaryNames(response).stream(),
                inputs.stream().map(Input::getVaryHeader).filter(Objects::nonNull))
            .distinct()
            .map(CacheDirectives::capitalizeName)
            .toList();
    if (!names.isEmpty()) {
      response.setHeader(HttpHeaders.VARY, String.join(", ", names));
    }
  }

  private static String capitalizeName(String name) {
    return String.join(
        "-", Arrays.stream(name.split("-", -1)).map(StringUtils::capitalize).toList());
  }

  private static Stream<String> parseList(HttpServletResponse response, String header) {
    return response.getHeaders(header).stream()
        .map(line -> QUOTED_STRING.matcher(line).replaceAll("").toLowerCase(Locale.ROOT))
        .flatMap(line -> Arrays.stream(StringUtils.tokenizeToStringArray(line, ",")));
  }
}
