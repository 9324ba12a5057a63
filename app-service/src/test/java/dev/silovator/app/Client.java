package dev.silovator.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.silovator.app.web.Role;
import java.net.CookieManager;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One visitor over real HTTP, who keeps cookies as a browser does. */
final class Client {
  private static final JsonMapper JSON = new JsonMapper();

  record Reply(int status, String body, HttpHeaders headers) {
    JsonNode json() {
      return JSON.readTree(body);
    }

    String header(String name) {
      return headers.firstValue(name).orElse(null);
    }

    /** Returns the text of the element with this id. */
    String text(String id) {
      return find("id=\"" + id + "\"[^>]*>([^<]*)<");
    }

    String find(String regex) {
      Matcher matcher = Pattern.compile(regex).matcher(body);
      assertThat(matcher.find()).as("%s in %s", regex, body).isTrue();
      return matcher.group(1);
    }

    Reply expect(int wanted) {
      assertThat(status).as(body).isEqualTo(wanted);
      return this;
    }
  }

  private final HttpClient http =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .cookieHandler(new CookieManager())
          .build();
  private final String url;
  private final Map<String, String> headers = new HashMap<>();
  long id;
  String username;

  Client(String url) {
    this.url = url;
  }

  static Client stranger() {
    return new Client(Site.URL);
  }

  static Client admin() {
    return stranger().bearing(Site.ADMIN_TOKEN);
  }

  /** Returns a newly signed-up user, who sends the CSRF token with every request. */
  static Client user(Role role) {
    Client client = stranger();
    client.username = Site.unique("fan");
    Reply reply =
        client
            .submit("/sign-up", "username", client.username, "password", Site.PASSWORD)
            .expect(303);
    client.id = Long.parseLong(reply.header("Location").replace("/users/", ""));
    admin().put("/api/users/" + client.id + "/role", Map.of("role", role)).expect(200);
    return client.with("X-CSRF-TOKEN", client.csrfOf("/account"));
  }

  String csrfOf(String path) {
    return get(path).expect(200).find("name=\"_csrf\" value=\"([^\"]+)\"");
  }

  Client bearing(String token) {
    return with("Authorization", "Bearer " + token);
  }

  /** Sets a header for later requests, or with null drops it. */
  Client with(String header, String value) {
    headers.compute(header, (name, old) -> value);
    return this;
  }

  Reply get(String path) {
    return send("GET", path, "text/plain", BodyPublishers.noBody());
  }

  Reply delete(String path) {
    return json("DELETE", path, "");
  }

  Reply put(String path, Object body) {
    return json("PUT", path, JSON.writeValueAsString(body));
  }

  Reply json(String method, String path, String body) {
    return send(method, path, "application/json", BodyPublishers.ofString(body));
  }

  long create(String kind, Object body) {
    return json("POST", "/api/" + kind, JSON.writeValueAsString(body))
        .expect(201)
        .json()
        .get("id")
        .asLong();
  }

  long artist(String name) {
    return create("artists", Map.of("name", name));
  }

  long venue() {
    return create("venues", Map.of("name", Site.unique("Hall "), "city", "Leeds"));
  }

  long fan(String name) {
    return create("users", Map.of("username", Site.unique("fan"), "name", name));
  }

  long concert(long venue, Object date, Long... artists) {
    return create("concerts", Map.of("venueId", venue, "date", date, "artistIds", artists));
  }

  void attend(long concert, long user) {
    json("PUT", "/api/concerts/" + concert + "/attendances/" + user, "").expect(204);
  }

  /** Loads a form's page and posts these names and values with its CSRF token. */
  Reply submit(String path, String... fields) {
    String token = csrfOf(path);
    return post(
        path, Stream.concat(Stream.of("_csrf", token), Stream.of(fields)).toArray(String[]::new));
  }

  Reply post(String path, String... fields) {
    String body =
        IntStream.range(0, fields.length / 2)
            .mapToObj(i -> fields[2 * i] + "=" + URLEncoder.encode(fields[2 * i + 1], UTF_8))
            .collect(Collectors.joining("&"));
    return send("POST", path, "application/x-www-form-urlencoded", BodyPublishers.ofString(body));
  }

  Reply upload(String path, String... files) {
    String body =
        Stream.of(files)
            .map(file ->
                "--edge\r\nContent-Disposition: form-data; name=\"file\"; filename=\"log.csv\"\r\n\r\n"
                    + file
                    + "\r\n")
            .collect(Collectors.joining("", "", "--edge--\r\n"));
    return send("POST", path, "multipart/form-data; boundary=edge", BodyPublishers.ofString(body));
  }

  Reply send(String method, String path, String contentType, BodyPublisher body) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url + path))
            .method(method, body)
            .header("Content-Type", contentType);
    headers.forEach(request::header);
    HttpResponse<String> response =
        http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString()).join();
    return new Reply(response.statusCode(), response.body(), response.headers());
  }
}
