package dev.silovator.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.silovator.app.web.Role;
import dev.silovator.app.web.Words;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.net.URLEncoder;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class PagesTest {
  private static final String HOSTILE = "<script>alert(\"x\")</script>";

  private final Client admin = Client.admin();

  @Test
  void usersTextStaysTextAndStrangersGetNoCookie() {
    long artist = admin.artist(HOSTILE);
    long venue = admin.create("venues", Map.of("name", HOSTILE, "city", HOSTILE));
    long user = admin.fan(HOSTILE);
    long concert =
        admin.create(
            "concerts",
            Map.of(
                "venueId",
                venue,
                "date",
                "2001-01-01",
                "artistIds",
                List.of(artist),
                "title",
                HOSTILE));
    admin.put("/api/concerts/" + concert + "/reviews/" + user, Map.of("body", HOSTILE)).expect(200);

    for (String path :
        List.of(
            "/artists/" + artist,
            "/artists/" + artist + "/past",
            "/artists/" + artist + "/also-saw",
            "/venues/" + venue,
            "/users/" + user,
            "/concerts/" + concert,
            "/concerts/" + concert + "/reviews",
            "/concerts/" + concert + "/attendees",
            "/search?q=" + URLEncoder.encode(HOSTILE, UTF_8))) {
      Client.Reply page = Client.stranger().get(path).expect(200);
      assertThat(page.body()).as(path).contains("&lt;script&gt;").doesNotContain("<script>");
      assertThat(page.header("Set-Cookie")).as(path).isNull();
      assertThat(page.header("Content-Security-Policy")).as(path).contains("default-src 'none'");
    }
    assertThat(admin.get("/concerts/" + concert + "/edit").expect(200).body())
        .doesNotContain("<script>alert(\"");
  }

  @Test
  void artistPageIsCachedDespiteAnalyticsCookieAndTraceHeaders() {
    String path = "/artists/" + admin.artist("Traced");
    await()
        .untilAsserted(() -> {
          long filteredCount = countFilteredRequests();
          Client.Reply expected = Client.stranger().get(path).expect(200);
          Client.Reply actual =
              Client.stranger()
                  .with("Cookie", "_ga=" + Site.unique("GA"))
                  .with("X-Amzn-Trace-Id", Site.unique("Root="))
                  .with("CF-Ray", Site.unique("ray"))
                  .with("b3", Site.unique("span"))
                  .get(path);
          assertThat(actual.header("Cache-Control")).isEqualTo("no-cache");
          assertThat(actual.header("ETag")).isEqualTo(expected.header("ETag"));
          assertThat(actual.body()).isEqualTo(expected.body());
          assertThat(countFilteredRequests()).isEqualTo(filteredCount);
        });
  }

  private static long countFilteredRequests() {
    return Site.context()
        .getBean(MeterRegistry.class)
        .find("http.server.requests")
        .timers()
        .stream()
        .mapToLong(Timer::count)
        .sum();
  }

  @Test
  void signedInUserRevalidatesAPageWithForms() {
    long artist = admin.artist("Revalidated");
    String path = "/concerts/" + admin.concert(admin.venue(), "2001-01-01", artist);
    Client user = Client.user(Role.USER);
    Client.Reply page = user.get(path).expect(200);

    assertThat(page.body()).contains("_csrf");
    assertThat(page.header("Cache-Control")).contains("private");
    user.with("If-None-Match", page.header("ETag")).get(path).expect(304);
  }

  @Test
  void aPageSaysWhereItsDataCameFromAndCanBeRevalidated() {
    String path = "/artists/" + admin.artist("Sourced");

    assertThat(Client.stranger().get(path).body())
        .containsPattern("Data from (MySQL|MongoDB|memory) in [\\d.]+ ms");
    await()
        .untilAsserted(() -> {
          Client.Reply again = Client.stranger().get(path);
          assertThat(again.header("Silo-Source")).isIn("memory", "store");
          assertThat(again.header("Content-Security-Policy")).isNotNull();
          Client.stranger().with("If-None-Match", again.header("ETag")).get(path).expect(304);
        });
    await().until(() -> Client.stranger().get(path).body().contains("Data from memory"));
  }

  @Test
  void longHistoriesArePaged() {
    long artist = admin.artist("Prolific");
    long venue = admin.venue();
    long user = admin.fan("Loyal");
    IntStream.rangeClosed(1, 16)
        .forEach(
            day -> admin.attend(admin.concert(venue, LocalDate.of(2001, 1, day), artist), user));
    admin.concert(venue, "2099-01-01", artist);

    for (String home : List.of("/artists/" + artist, "/venues/" + venue, "/users/" + user)) {
      assertThat(admin.get(home).body())
          .contains("2001-01-16", "2001-01-02", home + "/past?page=2")
          .doesNotContain("2001-01-01");
      assertThat(admin.get(home + "/past?page=2").expect(200).body())
          .contains("2001-01-01")
          .doesNotContain("2001-01-02");
      assertThat(admin.get(home + "/past").expect(200).body())
          .contains("2001-01-16", "2001-01-02", home + "/past?page=2")
          .doesNotContain("2001-01-01");
      assertThat(admin.get(home + "/upcoming").expect(200).body()).doesNotContain("2001-01-16");
      admin.get(home + "/past?page=3").expect(404);
      admin.get(home + "/past?page=0").expect(404);
    }
    assertThat(admin.get("/artists/" + artist).body())
        .contains("2099-01-01", "2001: 16 attendances");
    admin.get("/artists?page=2147483647").expect(404);
    assertThat(admin.get("/artists/0").expect(404).header("Content-Type")).startsWith("text/html");
  }

  @Test
  void theButtonKnowsOfAUserBeyondTheFirstPageOfACrowd() {
    long concert = admin.concert(admin.venue(), "2001-01-01");
    IntStream.range(0, 37).forEach(i -> admin.attend(concert, admin.fan("Early")));
    Client late = Client.user(Role.USER);
    String path = "/concerts/" + concert;
    assertThat(late.get(path).text("attend")).isEqualTo("I was there");

    late.post(path + "/attendance", "attended", "true").expect(303);

    assertThat(late.get(path).text("attend")).contains("You were there");
    assertThat(late.get(path).text("attendees")).isEqualTo("38");
    assertThat(late.get(path + "/attendees?page=2").body()).contains(late.username);
  }

  @Test
  void fansAlsoSawRanksOtherArtistsByFansInCommon() {
    long venue = admin.venue();
    long artist = admin.artist("Centre");
    long home = admin.concert(venue, "2001-01-01", artist);
    long once = admin.concert(venue, "2001-01-02", admin.artist("Seen by one"));
    long twice = admin.concert(venue, "2001-01-03", admin.artist("Seen by two"));
    long ann = admin.fan("Ann");
    long bo = admin.fan("Bo");
    Stream.of(home, once, twice).forEach(concert -> admin.attend(concert, ann));
    Stream.of(home, twice).forEach(concert -> admin.attend(concert, bo));

    assertThat(
            admin
                .get("/artists/" + artist + "/also-saw")
                .find("(?s)<ol class=\"ranking\">(.*?)</ol>"))
        .containsSubsequence("Seen by two", "2 fans", "Seen by one", "1 fan")
        .doesNotContain("Centre");
  }

  @Test
  void aNewArtistIsFoundAtOnce() {
    Client editor = Client.user(Role.EDITOR);
    editor.get("/artists").expect(200);

    String path =
        editor
            .post("/artists/new", "name", "The Zebra Crossing Who")
            .expect(303)
            .header("Location");

    for (String query : List.of("the+ze", "crossing", "WHO+zeb", "%2Bzebra+%22(")) {
      assertThat(editor.get("/search?q=" + query).expect(200).body())
          .as(query)
          .contains(path + "\"");
    }
    assertThat(editor.get("/search?q=%25").body()).doesNotContain(path + "\"");
    assertThat(editor.get("/artists").body()).contains(path + "\"");
  }

  @Test
  void aFormThatLostARaceKeepsWhatWasTypedAndShowsTheOtherEdit() {
    long artist = admin.artist("Before");
    String path = "/artists/" + artist + "/edit";
    String version = "name=\"version\" value=\"(\\w+)\"";
    String first = admin.get(path).find(version);
    admin.put("/api/artists/" + artist, Map.of("name", "Theirs")).expect(200);

    Client.Reply clash = admin.post(path, "name", "Mine", "version", first).expect(409);

    assertThat(clash.body()).contains("It now reads: Theirs", "value=\"Mine\"");
    admin.post(path, "name", "Mine", "version", clash.find(version)).expect(303);
  }

  @Test
  void theConcertFormTakesNamesAndKeepsNamesakesApart() {
    admin.artist("Twin");
    long second = admin.artist("Twin");
    long concert = admin.concert(admin.venue(), "2001-01-01", second);
    String path = "/concerts/" + concert;

    assertThat(admin.post(path + "/edit", "date", "soon", "venue", "Kept").expect(400).body())
        .contains("Date cannot be read", "value=\"Kept\"");
    admin
        .post(
            path + "/edit",
            "date",
            "2001-01-05",
            "venue",
            "Brand New Room",
            "lineUp",
            "Twin\r\n\r\nBrand New Act")
        .expect(303);
    admin.post(path + "/cancel").expect(303);

    assertThat(admin.get(path).body())
        .containsSubsequence(
            "Friday 5 January 2001",
            "Brand New Room",
            "Cancelled",
            "/artists/" + second + "\"",
            "Brand New Act");
  }

  @Test
  void aConcertAddedFromAnArtistsPageGoesToThemAndNotToANamesake() {
    String name = Site.unique("Double ");
    admin.artist(name);
    long second = admin.artist(name);

    JsonNode concert = addConcertFrom("/artists/" + second, "lineUp", name, "venue", "Any Room");

    assertThat(concert.get("artistIds")).map(JsonNode::asLong).containsExactly(second);
  }

  @Test
  void aConcertAddedFromAVenuesPageIsHeldThereUnlessTheNameIsChanged() {
    Map<String, String> hall = Map.of("name", Site.unique("Double Hall "), "city", "Leeds");
    admin.create("venues", hall);
    long second = admin.create("venues", hall);

    JsonNode kept = addConcertFrom("/venues/" + second, "venue", hall.get("name"), "city", "Leeds");
    JsonNode moved = addConcertFrom("/venues/" + second, "venue", "Next Door", "city", "Leeds");

    assertThat(kept.get("venueId").asLong()).isEqualTo(second);
    assertThat(moved.get("venueId").asLong()).isGreaterThan(second);
  }

  /** Follows the page's link and sends the form twice, first with a date that is refused. */
  private JsonNode addConcertFrom(String page, String... typed) {
    String link = admin.get(page).find("href=\"(/concerts/new\\?[^\"]+)\"").replace("&amp;", "&");
    Client.Reply refused = resend(admin.get(link).expect(200), "soon", typed).expect(400);
    Client.Reply saved = resend(refused, "2001-01-01", typed).expect(303);
    return admin.get("/api" + saved.header("Location")).json();
  }

  private Client.Reply resend(Client.Reply form, String date, String... typed) {
    List<String> fields = new ArrayList<>(List.of("date", date));
    fields.addAll(List.of(typed));
    Pattern.compile("type=\"hidden\" name=\"(\\w+)\" value=\"([^\"]*)\"")
        .matcher(form.body())
        .results()
        .forEach(hidden -> fields.addAll(List.of(hidden.group(1), hidden.group(2))));
    return admin.post("/concerts/new", fields.toArray(String[]::new));
  }

  @Test
  void anOversizedFormIsRefusedWithItsLimit() {
    Client user = Client.user(Role.USER);
    String path = "/concerts/" + admin.concert(admin.venue(), "2001-01-01") + "/review";
    Object before = Site.checksum();

    assertThat(user.post(path, "body", "x".repeat(5001)).expect(400).body())
        .contains("at most 5000");
    user.with("X-CSRF-TOKEN", null);
    assertThat(user.post(path, "body", "x".repeat(600_000)).expect(413).body()).contains("512 KB");
    assertThat(user.upload("/import", "x".repeat(21 << 20)).expect(413).body()).contains("20 MB");
    assertThat(Site.checksum()).isEqualTo(before);
  }

  @Test
  void theDashboardCountsTheWordsOfReviewsAndThisWeeksCrowds() {
    long before = Long.parseLong(admin.get("/?skip_cache=1").text("review-words").replace(",", ""));
    long artist = admin.artist("Talk Of The Week");
    long concert = admin.concert(admin.venue(), LocalDate.now(ZoneOffset.UTC).minusDays(2), artist);
    IntStream.range(0, 20).forEach(i -> admin.attend(concert, admin.fan("Fan")));
    admin
        .put(
            "/api/concerts/" + concert + "/reviews/" + admin.fan("Critic"),
            Map.of("body", "One  two\nthree, café"))
        .expect(200);

    Client.Reply home = admin.get("/?skip_cache=1");

    assertThat(home.text("review-words")).isEqualTo(Words.number(before + 4));
    assertThat(home.body())
        .containsSubsequence(
            "Most seen artists",
            "Talk Of The Week",
            "21 attendances",
            "Popular this week",
            "Talk Of The Week",
            "21 attendances");
    assertThat(admin.get("/most-seen?skip_cache=1").body()).contains("Talk Of The Week");
  }
}
