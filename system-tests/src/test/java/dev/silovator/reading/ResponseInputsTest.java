package dev.silovator.reading;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.silovator.gigs.Gigs;
import dev.silovator.gigs.InputPages;
import dev.silovator.harness.Deployment;
import dev.silovator.harness.Node;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a response read decides who shares it. Every route of {@link InputPages} is open. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ResponseInputsTest {
  private final Deployment deployment = Gigs.deploy();
  private final long artistId = Gigs.add(deployment, "artist", "Old");
  private final Node app =
      deployment.both("spring.main.web-application-type=servlet", "input-pages=true");
  private final InputPages pages = app.bean(InputPages.class);
  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  @AfterAll
  void stopDeployment() {
    deployment.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"plain", "entity", "header"})
  void unreadCookiesAndHeadersAreServedAheadOfTheFilters(String route) {
    waitUntilUnchanged(pages.filterCount, route);
    int filterCount = pages.filterCount.get();
    get(route, "Cookie", "_ga=1", "X-Amzn-Trace-Id", "Root=1", "CF-Ray", "2", "b3", "3");
    assertThat(pages.filterCount).hasValue(filterCount);
  }

  @ParameterizedTest
  @CsvSource({
    "header, HX-Request, one, two, HX-Request",
    "all-headers, X-Any, one, two, X-Any",
    "cookie, Cookie, theme=one, theme=two, Cookie",
    "locale, Accept-Language, fr, de, Accept-Language",
    "thread-local, X-Brand, one, two, X-Brand",
    "attribute, X-Brand, one, two, X-Brand",
    "thread-local, X-Request-Id, one, two, X-Request-Id"
  })
  void eachValueOfAnInputHasItsOwnResponse(
      String route, String header, String first, String second, String expectedVary) {
    String target = route + "?read=" + header;
    repeatGet(target);
    HttpResponse<String> firstResponse = repeatGet(target, header, first).getLast();
    assertThat(firstResponse.body()).contains(first.replace("theme=", ""));
    assertThat(getHeader(firstResponse, "Vary")).containsIgnoringCase(expectedVary);

    HttpResponse<String> secondResponse =
        get(target, header, second, "If-None-Match", getHeader(firstResponse, "ETag"));
    assertThat(secondResponse.statusCode()).isEqualTo(200);
    assertThat(secondResponse.body()).contains(second.replace("theme=", ""));
    waitUntilUnchanged(pages.renderCount, target, header, first);
  }

  @Test
  void valueOfAnUnreadCookieIsNotInTheKey() {
    waitUntilUnchanged(pages.renderCount, "cookie", "Cookie", "theme=dark; _ga=1");
    int renderCount = pages.renderCount.get();
    assertThat(get("cookie", "Cookie", "theme=dark; _ga=2").body()).contains("dark");
    assertThat(pages.renderCount).hasValue(renderCount);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Authorization", "X-API-Key"})
  void credentialsWithoutAPrincipalShareNoETag(String header) {
    String target = "plain?read=" + header;
    HttpResponse<String> first = repeatGet(target, header, "one").getLast();
    String etag = getHeader(first, "ETag");
    assertThat(getHeader(first, "Cache-Control")).contains("private");
    assertThat(get(target, header, "one", "If-None-Match", etag).statusCode()).isEqualTo(304);
    assertThat(get(target, header, "two", "If-None-Match", etag).statusCode()).isEqualTo(200);
  }

  @ParameterizedTest
  @ValueSource(strings = {"sql", "sql-on-pool"})
  void responseThatRanSqlIsNotCached(String route) {
    long venueId = Gigs.add(deployment, "venue", "Before");
    String target = route + "?venueId=" + venueId;
    String etag = getHeader(repeatGet(target).getLast(), "ETag");
    deployment.sql().update("update venue set name = 'After' where id = ?", venueId);
    assertThat(get(target, "If-None-Match", etag).body()).contains("After");
  }

  @ParameterizedTest
  @ValueSource(strings = {"attribute", "thread-local"})
  void generatedValueInTheBodyIsNotReplayed(String route) {
    List<HttpResponse<String>> responses = repeatGet(route + "?generate=1");
    assertThat(responses)
        .allSatisfy(response -> assertThat(response.body()).endsWith(getHeader(response, "X-Id")))
        .extracting(HttpResponse::body)
        .doesNotHaveDuplicates();
  }

  @Test
  void requestIdIsNotReplayedAndTheBodyIsStillCached() {
    assertThat(repeatGet("plain?generate=1"))
        .extracting(response -> getHeader(response, "X-Id"))
        .doesNotHaveDuplicates();
    waitUntilUnchanged(pages.renderCount, "plain?generate=1");

    String target = "plain?read=X-Request-Id";
    repeatGet(target);
    repeatGet(target, "X-Request-Id", "first");
    int renderCount = pages.renderCount.get();
    assertThat(getHeader(get(target, "X-Request-Id", "second"), "X-Id")).isEqualTo("second");
    assertThat(pages.renderCount).hasValue(renderCount);
  }

  @ParameterizedTest
  @ValueSource(strings = {"headers", "headers?read=X-Request-Id"})
  void hitHasTheHeadersOfAMiss(String target) {
    Map<String, List<String>> expected = getStableHeaders(get(target));
    assertThat(expected).containsKeys("Content-Encoding", "Content-Language");
    assertThat(repeatGet(target))
        .allSatisfy(response -> assertThat(getStableHeaders(response)).isEqualTo(expected));
    waitUntilUnchanged(pages.renderCount, target);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "name=Cache-Control&value=Private",
        "name=Cache-Control&value=No-Store",
        "name=Cache-Control&value=max-age%3D5&value=private",
        "name=Cache-Control&value=private%3D%22X-A,X-B%22",
        "name=Vary&value=*"
      })
  void privateResponseIsNotCached(String query) {
    int renderCount = pages.renderCount.get();
    int requestCount = repeatGet("declared?" + query).size();
    assertThat(pages.renderCount).hasValue(renderCount + requestCount);
  }

  @Test
  void tenantsShareNoResponseOrETag() {
    try (Node node =
        deployment.app(
            "spring.main.web-application-type=servlet",
            "input-pages=true",
            "input-pages.tenants=true")) {
      InputPages tenantPages = node.bean(InputPages.class);
      await()
          .until(() -> {
            int renderCount = tenantPages.renderCount.get();
            return get(node, "plain").statusCode() == 200
                && tenantPages.renderCount.get() == renderCount;
          });
      int filterCount = tenantPages.filterCount.get();
      HttpResponse<String> first = get(node, "plain");
      assertThat(tenantPages.filterCount).hasValue(filterCount + 1);
      assertThat(getHeader(first, "Cache-Control")).contains("private");

      int renderCount = tenantPages.renderCount.get();
      InputPages.TENANT.set("second");
      assertThat(get(node, "plain", "If-None-Match", getHeader(first, "ETag")).statusCode())
          .isEqualTo(200);
      assertThat(tenantPages.renderCount).hasValue(renderCount + 1);
    }
  }

  private void waitUntilUnchanged(AtomicInteger counter, String target, String... headers) {
    await()
        .pollInterval(Duration.ofMillis(5))
        .atMost(Duration.ofSeconds(5))
        .until(() -> {
          int before = counter.get();
          return get(target, headers).statusCode() == 200 && counter.get() == before;
        });
  }

  private List<HttpResponse<String>> repeatGet(String target, String... headers) {
    return IntStream.range(0, 5).mapToObj(_ -> get(target, headers)).toList();
  }

  private HttpResponse<String> get(String target, String... headers) {
    return get(app, target, headers);
  }

  private HttpResponse<String> get(Node node, String target, String... headers) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(node.url("/inputs/" + artistId + "/" + target));
    return client
        .sendAsync(
            (headers.length == 0 ? request : request.headers(headers)).build(),
            HttpResponse.BodyHandlers.ofString(ISO_8859_1))
        .join();
  }

  private static Map<String, List<String>> getStableHeaders(HttpResponse<String> response) {
    Map<String, List<String>> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    headers.putAll(response.headers().map());
    List.of("Date", "Server-Timing", "Silo-Source").forEach(headers::remove);
    return headers;
  }

  private static String getHeader(HttpResponse<String> response, String name) {
    return String.join(", ", response.headers().allValues(name));
  }
}
