package dev.silovator.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class ApiTest {
  private static final Client ADMIN = Client.admin();
  private static final long VENUE = ADMIN.venue();

  @Test
  void onlyPastConcertsThatWentAheadCountAsSeenLive() {
    long artist = ADMIN.artist("Counted");
    long ann = ADMIN.fan("Ann");
    long bo = ADMIN.fan("Bo");
    long hopeful = ADMIN.fan("Hopeful");
    long first = ADMIN.concert(VENUE, "2001-01-01", artist);
    ADMIN.attend(first, ann);
    ADMIN.attend(first, bo);
    ADMIN.attend(first, bo);
    ADMIN.attend(ADMIN.concert(VENUE, LocalDate.now(ZoneOffset.UTC).minusDays(1), artist), bo);
    ADMIN.attend(ADMIN.concert(VENUE, LocalDate.now(ZoneOffset.UTC).plusDays(1), artist), hopeful);
    ADMIN.attend(
        ADMIN.create(
            "concerts",
            Map.of(
                "venueId",
                VENUE,
                "date",
                "2002-02-02",
                "artistIds",
                List.of(artist),
                "cancelled",
                true)),
        hopeful);
    String path = "/api/artists/" + artist + "/attendance";

    assertThat(ADMIN.get(path).body())
        .isEqualTo(
            "{\"totalNumUsersSeenLive\":2,\"topUsersSeenLive\":[{\"id\":%d,\"name\":\"Bo\",\"timesSeen\":2},{\"id\":%d,\"name\":\"Ann\",\"timesSeen\":1}]}",
            bo, ann);

    ADMIN.delete("/api/users/" + bo).expect(204);
    ADMIN.delete("/api/concerts/" + first + "/attendances/" + ann).expect(204);
    ADMIN.delete("/api/concerts/" + first + "/attendances/" + ann).expect(204);
    assertThat(ADMIN.get(path).body())
        .isEqualTo("{\"totalNumUsersSeenLive\":0,\"topUsersSeenLive\":[]}");

    ADMIN.delete("/api/artists/" + artist).expect(204);
    ADMIN.get(path).expect(404);
  }

  @Test
  void theTopListIsTenUsersWithTiesBrokenById() {
    long artist = ADMIN.artist("Popular");
    long concert = ADMIN.concert(VENUE, "2001-01-01", artist);
    List<Long> fans = Stream.generate(() -> ADMIN.fan("Fan")).limit(12).toList();
    fans.forEach(fan -> ADMIN.attend(concert, fan));

    JsonNode attendance = ADMIN.get("/api/artists/" + artist + "/attendance").json();

    assertThat(attendance.get("totalNumUsersSeenLive").asLong()).isEqualTo(12);
    assertThat(attendance.findValues("id")).map(JsonNode::asLong).isEqualTo(fans.subList(0, 10));
  }

  @Test
  void aConcertKeepsItsBillingOrderAndWhatAnEditLeavesOut() {
    long one = ADMIN.artist("One");
    long two = ADMIN.artist("Two");
    long three = ADMIN.artist("Three");
    String path =
        "/api/concerts/"
            + ADMIN.create(
                "concerts",
                Map.of(
                    "venueId",
                    VENUE,
                    "date",
                    "2001-01-01",
                    "artistIds",
                    List.of(two, one),
                    "title",
                    "Tour"));

    ADMIN
        .put(
            path,
            Map.of("venueId", VENUE, "date", "2001-01-02", "artistIds", List.of(three, two, three)))
        .expect(200);

    JsonNode concert = ADMIN.get(path).json();
    assertThat(concert.get("artistIds").toString()).isEqualTo("[%d,%d]", three, two);
    assertThat(concert.get("date").asString()).isEqualTo("2001-01-02");
    assertThat(concert.get("title").asString()).isEqualTo("Tour");
    assertThat(ADMIN.delete("/api/venues/" + VENUE).expect(409).body())
        .contains("still has concerts");
    ADMIN.delete(path).expect(204);
    ADMIN.get(path).expect(404);
  }

  @Test
  void artistsAreFoundByNameWhateverTheCaseAndAccents() {
    List<Long> namesakes = List.of(ADMIN.artist("Écho"), ADMIN.artist("echo"));
    ADMIN.artist("Echoes");

    assertThat(Client.stranger().get("/api/artists?name=ECHO").json().findValues("id"))
        .map(JsonNode::asLong)
        .isEqualTo(namesakes);
  }

  @Test
  void ofEditsThatBeganFromOneVersionExactlyOneIsSaved() {
    String path = "/api/artists/" + ADMIN.artist("Contested");
    String version = ADMIN.get(path).json().get("version").asString();

    List<CompletableFuture<Client.Reply>> edits =
        IntStream.range(0, 6)
            .mapToObj(i ->
                CompletableFuture.supplyAsync(
                    () -> ADMIN.put(path, Map.of("name", "Edit " + i, "version", version)),
                    task -> new Thread(task).start()))
            .toList();

    assertThat(edits)
        .map(edit -> edit.join().status())
        .containsExactlyInAnyOrder(200, 409, 409, 409, 409, 409);
  }

  @Test
  void aChangeMadeInPlainSqlOutdatesAVersionToo() {
    long venue = ADMIN.venue();
    JsonNode read = ADMIN.get("/api/venues/" + venue).json();
    Site.sql().sql("update venue set city = 'York' where id = ?").param(venue).update();

    assertThat(ADMIN.put("/api/venues/" + venue, read).expect(409).body()).contains("York");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          artists  | {"name": " "}                                          | name must not be blank
          artists  | {"name": "\\u2003"}                                    | name must not be blank
          artists  | {"name": "a\\u0000b"}                                  | control characters
          artists  | {"name": "\\ud800"}                                    | control characters
          artists  | {"name": {"a": 1}}                                     | name has a value of the wrong type
          artists  | {"name":                                               | not valid JSON
          artists  | []                                                     | one JSON object
          artists  | null                                                   | one JSON object
          users    | {"username": "two words"}                              | username must be
          concerts | {"date": "2001-01-01"}                                 | venueId must not be null
          concerts | {"venueId": 1.5, "date": "2001-01-01"}                 | venueId has a value
          concerts | {"venueId": 0, "date": "2001-01-01"}                   | venue 0
          concerts | {"venueId": V, "date": "2001-02-30"}                   | date has a value
          concerts | {"venueId": V, "date": 5}                              | date has a value
          concerts | {"venueId": V, "date": "0201-01-01"}                   | between 1900 and 2099
          concerts | {"venueId": V, "date": "2001-01-01", "artistIds": [0]} | artist 0
          concerts | {"venueId": V, "date": "2001-01-01", "artistIds": [null]} | must not be null
          """)
  void malformedInputIsRefusedWithItsCauseAndChangesNothing(
      String kind, String body, String cause) {
    assertRefused(
        400, cause, () -> ADMIN.json("POST", "/api/" + kind, body.replace("V,", VENUE + ",")));
  }

  @Test
  void oversizedInputIsRefusedWithItsLimitAndChangesNothing() {
    byte[] huge = ("{\"name\": \"" + "x".repeat(200_000) + "\"}").getBytes(UTF_8);
    assertRefused(
        400,
        "at most 255",
        () -> ADMIN.put("/api/venues/" + VENUE, Map.of("name", "x".repeat(256))));
    assertRefused(
        413,
        "128 KB",
        () ->
            ADMIN.send(
                "POST",
                "/api/artists",
                "application/json",
                BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(huge))));
    assertRefused(413, "20 MB", () -> ADMIN.upload("/api/imports?user=big", "x".repeat(21 << 20)));
    assertRefused(
        413,
        "50,000 rows",
        () ->
            ADMIN.upload(
                "/api/imports?user=big", "Date,Artist\n" + "2001-01-01,A\n".repeat(50_001)));
  }

  @Test
  void wrongAddressesAndMethodsAreProblemsToo() {
    assertRefused(400, "id", () -> ADMIN.get("/api/artists/abc"));
    assertRefused(400, "name", () -> ADMIN.get("/api/artists"));
    assertRefused(404, "nothing", () -> ADMIN.get("/api/nothing"));
    assertRefused(404, "concert 0", () -> ADMIN.json("PUT", "/api/concerts/0/attendances/0", ""));
    assertRefused(405, "PATCH", () -> ADMIN.json("PATCH", "/api/artists/1", "{}"));
    assertRefused(415, "Content-Type", () -> ADMIN.post("/api/artists", "name", "x"));
    assertRefused(401, "token", () -> Client.stranger().bearing("wrong").get("/api/artists/1"));
  }

  @Test
  void openApiDescribesTheRoutes() {
    JsonNode api = Client.stranger().get("/api/openapi").expect(200).json();

    assertThat(api.get("paths").propertyNames())
        .contains("/api/artists/{id}/attendance", "/api/imports")
        .allMatch(path -> path.startsWith("/api/"));
    assertThat(api.at("/components/schemas/ConcertInput/required").toString())
        .contains("venueId", "date");
  }

  private static void assertRefused(int status, String cause, Supplier<Client.Reply> request) {
    Object before = Site.checksum();
    Client.Reply reply = request.get().expect(status);
    assertThat(reply.header("Content-Type")).startsWith("application/problem+json");
    assertThat(reply.json().get("detail").asString()).contains(cause);
    assertThat(Site.checksum()).isEqualTo(before);
  }
}
