package dev.silovator.worker.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/** Calls a worker's API, by {@link HttpURLConnection} because that starts fastest. */
final class Client {
  /** How long a command that follows the worker waits for it to come back. */
  static final Duration RESTART = Duration.ofMinutes(5);

  static final JsonMapper JSON = new JsonMapper();
  private static final int CONNECT_MILLIS = 3000;
  private static final int READ_MILLIS = 90_000;
  private static final long RETRY_MILLIS = 250;

  private final String address;
  private final String token;
  private int readMillis = READ_MILLIS;

  /** The worker did not answer, or refused. */
  static final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** Whether the same call may work later. */
    final boolean passing;

    Failure(String message, boolean passing) {
      super(message);
      this.passing = passing;
    }
  }

  Client(Map<String, String> environment) {
    this.address =
        environment.getOrDefault("WORKER_URL", "http://127.0.0.1:8081").replaceFirst("/+$", "");
    this.token = environment.getOrDefault("ADMIN_TOKEN", "").strip();
  }

  /** Makes later calls give up on a worker that accepts them and stays silent. */
  Client within(Duration limit) {
    readMillis = (int) Math.min(READ_MILLIS, limit.toMillis());
    return this;
  }

  /** Parameters are names and values in turn; a null value is left out. */
  <T> T get(Class<T> type, String operation, @Nullable Object... parameters) {
    return read(type, "GET", operation, parameters);
  }

  <T> T post(Class<T> type, String operation, @Nullable Object... parameters) {
    return read(type, "POST", operation, parameters);
  }

  /** Repeats a call while the worker is away, as during a restart, for at most that long. */
  static <T> T patiently(Duration patience, Consumer<Failure> onAbsence, Supplier<T> call)
      throws InterruptedException {
    long began = System.nanoTime();
    for (boolean first = true; ; first = false) {
      try {
        return call.get();
      } catch (Failure e) {
        if (!e.passing || System.nanoTime() - began >= patience.toNanos()) {
          throw e;
        }
        if (first) {
          onAbsence.accept(e);
        }
        TimeUnit.MILLISECONDS.sleep(RETRY_MILLIS);
      }
    }
  }

  InputStream open(String method, String operation, @Nullable Object... parameters) {
    StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
    for (int i = 0; i < parameters.length; i += 2) {
      if (parameters[i + 1] != null) {
        query.add(
            parameters[i] + "=" + URLEncoder.encode(String.valueOf(parameters[i + 1]), UTF_8));
      }
    }
    if (!address.matches("https?://\\S+")) {
      throw new Failure(
          "WORKER_URL is '" + address + "'; use an address such as http://127.0.0.1:8081.", false);
    }
    if (!token.matches("\\p{Print}*")) {
      throw new Failure("ADMIN_TOKEN has a character that no token has.", false);
    }
    try {
      HttpURLConnection connection =
          (HttpURLConnection)
              URI.create(address + "/silo/api/" + operation + query).toURL().openConnection();
      connection.setRequestMethod(method);
      connection.setInstanceFollowRedirects(false);
      connection.setConnectTimeout(CONNECT_MILLIS);
      connection.setReadTimeout(readMillis);
      connection.setRequestProperty("Authorization", "Bearer " + token);
      if (method.equals("POST")) {
        // Streamed, because the class would otherwise send it again if the answer were lost.
        connection.setDoOutput(true);
        connection.setFixedLengthStreamingMode(0);
        connection.getOutputStream().close();
      }
      if (connection.getResponseCode() != 200) {
        throw refusal(connection);
      }
      return connection.getInputStream();
    } catch (IOException e) {
      throw absent(e);
    }
  }

  private <T> T read(
      Class<T> type, String method, String operation, @Nullable Object... parameters) {
    try (InputStream body = open(method, operation, parameters)) {
      return JSON.readValue(body.readAllBytes(), type);
    } catch (IOException e) {
      throw absent(e);
    } catch (JacksonException e) {
      throw new Failure(
          "What answers at " + address + " is no worker of this release. Check WORKER_URL.", false);
    }
  }

  private Failure refusal(HttpURLConnection connection) throws IOException {
    int status = connection.getResponseCode();
    if (status == 401) {
      return new Failure(
          "The worker at "
              + address
              + " refused the token. Set ADMIN_TOKEN to its silo.worker.token.",
          false);
    }
    String message = address + " answered with status " + status + ". Check WORKER_URL.";
    try (InputStream problem = connection.getErrorStream()) {
      if (problem != null
          && String.valueOf(connection.getContentType()).startsWith("application/problem+json")) {
        message = JSON.readTree(problem).path("detail").asString(message);
      }
    }
    return new Failure(message, status >= 502 && status <= 504);
  }

  private Failure absent(IOException cause) {
    return new Failure(
        "The worker at " + address + " does not answer: " + cause.getMessage() + ".", true);
  }
}
