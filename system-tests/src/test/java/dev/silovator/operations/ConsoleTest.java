package dev.silovator.operations;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.silovator.gigs.Gigs;
import dev.silovator.harness.Deployment;
import dev.silovator.harness.Node;
import dev.silovator.servers.Browser;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.remote.RemoteWebDriver;
import org.springframework.security.crypto.bcrypt.BCrypt;
import tools.jackson.databind.json.JsonMapper;

/** The console in Chromium, and the ways into it. */
class ConsoleTest {
  private static final String MARKUP = "<img src=x onerror=alert(1)>";
  private static final String PASSWORD = "correct hörse";
  private static Deployment on;
  private static Node node;

  @BeforeAll
  static void start() {
    on = Gigs.deploy();
    on.sql().execute("create table admin (name varchar(20), hash varchar(100))");
    for (String name : List.of("ada", "bob", "eve")) {
      on.sql()
          .update(
              "insert into admin values (?, ?)",
              name,
              "{bcrypt}" + BCrypt.hashpw(PASSWORD, BCrypt.gensalt(4)));
    }
    Damage.addArtists(on, 30);
    node =
        on.both(Operator.serving("silo.worker.admin-query=select hash from admin where name = ?"));
    node.tester().awaitDrained();
  }

  @AfterAll
  static void stop() {
    on.close();
  }

  @Test
  void anAdminFindsAndRepairsADocumentWatchesAnEventAndSteersAJob() {
    Damage.tamper(on, 7, MARKUP);
    RemoteWebDriver browser = Browser.open(1300, 1600);
    try {
      Page page = new Page(browser);
      browser.get(node.url("/silo").toString());
      page.shows("#sign-in", "Admin's name");
      page.find("[name=name]").sendKeys("ada", Keys.TAB, PASSWORD, Keys.ENTER);
      page.shows("#silos [data-id=artist_card]", "artist_card 30");
      page.shows("#stages [data-id=matcher]", "ok");
      page.shows("#chart-lagMillis", "ms");

      page.click("#silos [data-id=artist_card] [data-post=audit]");
      page.shows("#jobs tr", "29 agreed");
      page.click("#jobs summary");
      page.click("#jobs [data-key='7']");
      page.shows("#explanation", "the document has \"" + MARKUP);
      page.shows("#explanation", "performance whose artist_id is 7");
      assertThat(browser.findElements(By.cssSelector("main img"))).isEmpty();
      page.click("[data-repair]");
      page.shows("#jobs", "1 repaired");

      page.shows("#feed-state", "live");
      Gigs.rename(on, 7, "Seen Live");
      page.shows("#events tr", "update artist id=7 name");
      node.tester().awaitDrained();
      page.click("#explain button");
      page.shows("#explanation", "update of artist");

      page.find("[name=rate]").sendKeys("1");
      page.click("[data-start=rebuild]");
      page.click("#jobs [data-post=pause]");
      page.shows("#jobs tr", "paused");
      page.click("#jobs [data-post=cancel]");
      page.shows("#jobs tr", "cancelled");
      assertThat(browser.manage().logs().get("browser").getAll())
          .as("script errors and policy violations")
          .isEmpty();

      page.click("#sign-out");
      page.shows("#sign-in", "Admin's name");
      page.find("[name=secret]").sendKeys("guess", Keys.ENTER);
      page.shows("#refusal", "not the admin token");
      page.find("[name=secret]").clear();
      page.find("[name=secret]").sendKeys(Operator.TOKEN, Keys.ENTER);
      page.shows("#summary", "1 worker");
    } finally {
      browser.quit();
    }
  }

  @Test
  void aPassCannotBeAlteredAndEndsWithTheRole() throws Exception {
    String pass = new JsonMapper().readTree(signIn("bob", PASSWORD).body()).path("pass").asString();
    Operator bob = Operator.of(node).with("ADMIN_TOKEN", pass);
    bob.run(0, "status");
    bob.with("ADMIN_TOKEN", "9" + pass).run(2, "status");

    on.sql().update("delete from admin where name = 'bob'");

    bob.run(2, "status");
  }

  @Test
  void guessingIsThrottledHoweverTheNameIsSpelt() throws Exception {
    for (String name : List.of("eve", "EVE", "éve", "Eve", "evé")) {
      assertThat(signIn(name, "guess").statusCode()).isEqualTo(401);
    }
    assertThat(signIn("eve", PASSWORD).statusCode()).isEqualTo(429);
  }

  @ParameterizedTest
  @CsvSource({"rebuild, 401", "sign-in, 403"})
  void whatAnotherSitesFormCouldSendIsRefused(String operation, int status) throws Exception {
    HttpResponse<String> response = send(form(operation, "secret=" + Operator.TOKEN));

    assertThat(response.statusCode()).isEqualTo(status);
    assertThat(response.headers().firstValue("Content-Security-Policy").orElseThrow())
        .contains("frame-ancestors 'none'");
  }

  @Test
  void withoutATokenNobodyGetsIn() {
    try (Node closed = on.worker(Operator.serving("silo.worker.token="))) {
      assertThat(Operator.of(closed).with("ADMIN_TOKEN", "").run(2, "status").err())
          .contains("refused");
    }
  }

  private static HttpResponse<String> signIn(String name, String secret) throws Exception {
    return send(
        form(
                "sign-in",
                "name="
                    + URLEncoder.encode(name, UTF_8)
                    + "&secret="
                    + URLEncoder.encode(secret, UTF_8))
            .header("Authorization", "Bearer none"));
  }

  private static HttpRequest.Builder form(String operation, String body) {
    return HttpRequest.newBuilder(node.url("/silo/api/" + operation))
        .header("Content-Type", "application/x-www-form-urlencoded")
        .POST(HttpRequest.BodyPublishers.ofString(body));
  }

  private static HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
    return HttpClient.newHttpClient().send(request.build(), HttpResponse.BodyHandlers.ofString());
  }

  /** The page redraws itself, so each step looks its element up again until it works. */
  private record Page(RemoteWebDriver browser) {
    WebElement find(String selector) {
      return browser.findElement(By.cssSelector(selector));
    }

    void click(String selector) {
      await()
          .atMost(Duration.ofSeconds(20))
          .ignoreExceptions()
          .untilAsserted(() -> find(selector).click());
    }

    void shows(String selector, String text) {
      await()
          .atMost(Duration.ofSeconds(20))
          .ignoreExceptions()
          .untilAsserted(() -> assertThat(find(selector).getText()).contains(text));
    }
  }
}
