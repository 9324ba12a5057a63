package dev.silovator.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.silovator.app.web.Role;
import dev.silovator.servers.TestServers;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.context.ConfigurableApplicationContext;

class AccountsTest {
  private final Client admin = Client.admin();

  @Test
  void anImportedUserCannotBeTakenOverButCanBeInvited() {
    long id =
        admin
            .upload("/api/imports?user=Imported", "Date,Artist\n2001-01-01,Invitee\n")
            .expect(200)
            .json()
            .get("userId")
            .asLong();

    assertThat(
            Client.stranger()
                .submit("/sign-up", "username", "imported", "password", Site.PASSWORD)
                .expect(409)
                .body())
        .contains("is taken");
    signIn("Imported", Site.PASSWORD).expect(401);

    String link =
        admin
            .json("POST", "/api/users/" + id + "/invitation", "")
            .expect(201)
            .json()
            .get("url")
            .asString()
            .replace(Site.URL, "");
    assertThat(Client.stranger().submit(link, "password", "short").expect(400).body())
        .contains("at least 10");
    Client.stranger().submit(link, "password", Site.PASSWORD).expect(303);
    Client.stranger().get(link).expect(404);
    assertThat(signIn("imported", Site.PASSWORD).expect(303).header("Location"))
        .isEqualTo("/users/" + id);
  }

  @Test
  void anInvitationExpires() {
    long id = admin.fan("Late");
    String link =
        admin
            .json("POST", "/api/users/" + id + "/invitation", "")
            .json()
            .get("url")
            .asString()
            .replace(Site.URL, "");
    Site.sql()
        .sql("update invitation set expires = expires - interval 8 day where user_id = ?")
        .param(id)
        .update();

    Client.stranger().get(link).expect(404);
  }

  @Test
  void fiveWrongPasswordsStopEvenTheRightOne() {
    String username = Client.user(Role.USER).username;
    for (int i = 0; i < 5; i++) {
      signIn(i % 2 == 0 ? username : username.toUpperCase(Locale.ROOT), "not the password")
          .expect(401);
    }

    assertThat(signIn(username, Site.PASSWORD).expect(429).body()).contains("Too many attempts");
    signIn(username.replace('a', 'á'), Site.PASSWORD).expect(401);
  }

  @Test
  void signingInChangesTheSessionAndStaysOnThisSite() {
    Client owner = Client.user(Role.USER);
    Client client = Client.stranger();
    String before = client.get("/sign-in").header("Set-Cookie");

    Client.Reply reply =
        client.submit(
            "/sign-in",
            "username",
            owner.username,
            "password",
            Site.PASSWORD,
            "next",
            "//elsewhere.invalid/");

    assertThat(reply.header("Location")).isEqualTo("/users/" + owner.id);
    assertThat(reply.headers().allValues("Set-Cookie"))
        .filteredOn(cookie -> cookie.startsWith("JSESSIONID"))
        .singleElement()
        .asString()
        .isNotEqualTo(before)
        .contains("HttpOnly", "SameSite=Lax");
    client.post("/sign-out", "_csrf", client.csrfOf("/account")).expect(302);
    assertThat(client.get("/account").expect(302).header("Location"))
        .endsWith("/sign-in?next=%2Faccount");
  }

  @Test
  void aNewPasswordEndsOtherSessions() {
    Client owner = Client.user(Role.USER);
    Client other = Client.stranger();
    other.submit("/sign-in", "username", owner.username, "password", Site.PASSWORD).expect(303);

    Client.stranger()
        .post("/account/password", "current", Site.PASSWORD, "password", "another long password")
        .expect(403);
    owner
        .post(
            "/account/password", "current", "not the password", "password", "another long password")
        .expect(403);
    owner
        .post("/account/password", "current", Site.PASSWORD, "password", "é".repeat(40))
        .expect(400);
    owner
        .post("/account/password", "current", Site.PASSWORD, "password", "another long password")
        .expect(303);

    owner.get("/account").expect(200);
    other.get("/account").expect(302);
  }

  @Test
  void aLostRoleTakesEffectInARunningSession() {
    Client editor = Client.user(Role.EDITOR);
    editor.get("/artists/new").expect(200);

    admin.put("/api/users/" + editor.id + "/role", Map.of("role", "USER")).expect(200);

    editor.post("/artists/new", "name", "Too late").expect(403);
  }

  @Test
  void aTokenIsStoredHashedAndOnlyItsOwnerRevokesIt() {
    Client owner = Client.user(Role.USER);
    String token = owner.post("/account/tokens", "label", "Script").expect(200).text("secret");
    long concert = admin.concert(admin.venue(), "2001-01-01");
    Client script = Client.stranger().bearing(token);

    script.attend(concert, owner.id);
    script.json("POST", "/api/artists", "{\"name\": \"No\"}").expect(403);
    script.get("/account").expect(200);
    long id =
        Site.sql()
            .sql("select id from api_token where sha256 = unhex(sha2(?, 256))")
            .param(token)
            .query(Long.class)
            .single();
    String revoke = "/account/tokens/" + id + "/revoke";
    Client.stranger().post(revoke).expect(403);
    Client.user(Role.EDITOR).post(revoke).expect(404);
    assertThat(owner.get("/account").body()).contains("Script").doesNotContain(token);
    owner.post(revoke).expect(303);

    script.delete("/api/concerts/" + concert + "/attendances/" + owner.id).expect(401);
  }

  @Test
  void metricsAreForAdmins() {
    Client.stranger().get("/actuator/prometheus").expect(401);
    Client.user(Role.EDITOR).get("/actuator/prometheus").expect(403);
    assertThat(admin.get("/actuator/prometheus").expect(200).body()).contains("jvm_memory");
  }

  @Test
  void theSiteRunsWithNeitherStoreNorAdminToken() throws IOException {
    Map<String, String> settings = new HashMap<>(TestServers.shared().springProperties("alone"));
    // A bound socket that does not listen refuses connections, and keeps its port from others.
    try (Socket closed = new Socket()) {
      closed.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      settings.put("spring.mongodb.uri", "mongodb://127.0.0.1:" + closed.getLocalPort() + "/alone");
      settings.put("spring.rabbitmq.addresses", "amqp://127.0.0.1:" + closed.getLocalPort());
      try (ConfigurableApplicationContext site = Site.start(settings, "")) {
        Client client = new Client(Site.urlOf(site));

        client.get("/actuator/health").expect(200);
        client.get("/").expect(200);
        client
            .get(
                client
                    .submit("/sign-up", "username", "first", "password", Site.PASSWORD)
                    .expect(303)
                    .header("Location"))
            .expect(200);
        new Client(Site.urlOf(site))
            .bearing("")
            .json("POST", "/api/artists", "{\"name\": \"No\"}")
            .expect(401);
      }
    }
  }

  private static Client.Reply signIn(String username, String password) {
    return Client.stranger().submit("/sign-in", "username", username, "password", password);
  }
}
