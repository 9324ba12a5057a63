package dev.silovator.bench;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** Calls one of the run's own services. Any answer but a success fails the run. */
public record Web(String url) {
  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  public static String adminCredentials() {
    return "Bearer " + Run.setting("ADMIN_TOKEN");
  }

  public HttpResponse<String> get(String path) throws IOException, InterruptedException {
    return checked(CLIENT.send(request(path).build(), HttpResponse.BodyHandlers.ofString()));
  }

  public CompletableFuture<HttpResponse<String>> asAdmin(String method, String path) {
    return CLIENT
        .sendAsync(
            request(path)
                .header("Authorization", adminCredentials())
                .method(method, HttpRequest.BodyPublishers.noBody())
                .build(),
            HttpResponse.BodyHandlers.ofString())
        .thenApply(Web::checked);
  }

  private HttpRequest.Builder request(String path) {
    return HttpRequest.newBuilder(URI.create(url + path)).timeout(Duration.ofMinutes(1));
  }

  private static HttpResponse<String> checked(HttpResponse<String> response) {
    Run.check(response.statusCode() / 100 == 2, "%s: %s", response, response.body());
    return response;
  }
}
