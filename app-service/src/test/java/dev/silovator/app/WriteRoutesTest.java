package dev.silovator.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.silovator.app.web.Role;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.web.bind.annotation.RequestMethod;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;

/** Tries every write route as a stranger, as another user, as an editor and as an admin. */
class WriteRoutesTest {
  private static final String LOG = "Date,Artist\n2001-01-01,Routed\n";
  private static final String CONCERT = "{\"venueId\": VENUE, \"date\": \"2003-03-03\"}";

  /** Each route, the least role that may use it on someone else's records, and a valid body. */
  private static final String ROUTES =
      """
      POST   /api/artists                            EDITOR {"name": "A"}
      PUT    /api/artists/{id}                       EDITOR {"name": "A"}
      DELETE /api/artists/{id}                       EDITOR -
      POST   /api/venues                             EDITOR {"name": "V"}
      PUT    /api/venues/{id}                        EDITOR {"name": "V"}
      DELETE /api/venues/{id}                        EDITOR -
      POST   /api/concerts                           EDITOR CONCERT
      PUT    /api/concerts/{id}                      EDITOR CONCERT
      DELETE /api/concerts/{id}                      EDITOR -
      PUT    /api/concerts/{id}/attendances/{userId} ADMIN  -
      DELETE /api/concerts/{id}/attendances/{userId} ADMIN  -
      PUT    /api/concerts/{id}/reviews/{userId}     ADMIN  {"body": "Good"}
      DELETE /api/concerts/{id}/reviews/{userId}     ADMIN  -
      POST   /api/users                              ADMIN  {"username": "NAME"}
      PUT    /api/users/{id}                         ADMIN  {"username": "NAME"}
      DELETE /api/users/{id}                         ADMIN  -
      PUT    /api/users/{id}/role                    ADMIN  {"role": "EDITOR"}
      POST   /api/users/{id}/invitation              ADMIN  -
      POST   /api/imports                            ADMIN  UPLOAD
      POST   /artists/new                            EDITOR name A
      POST   /artists/{id}/edit                      EDITOR name A
      POST   /artists/{id}/delete                    EDITOR -
      POST   /venues/new                             EDITOR name V
      POST   /venues/{id}/edit                       EDITOR name V
      POST   /venues/{id}/delete                     EDITOR -
      POST   /concerts/new                           EDITOR venue V date 2003-03-03
      POST   /concerts/{id}/edit                     EDITOR venue V date 2003-03-03
      POST   /concerts/{id}/cancel                   EDITOR -
      POST   /concerts/{id}/delete                   EDITOR -
      POST   /concerts/{id}/attendance               USER   attended true
      POST   /concerts/{id}/review                   USER   body Good
      POST   /concerts/{id}/review/delete            USER   -
      POST   /users/{id}/access/role                 ADMIN  role EDITOR
      POST   /users/{id}/access/invitation           ADMIN  -
      POST   /import                                 USER   UPLOAD
      POST   /account/name                           USER   username NAME
      POST   /account/tokens                         USER   label L
      """;

  /** These need a secret or a session of their own, so AccountsTest tries them. */
  private static final List<String> ELSEWHERE =
      List.of(
          "POST /sign-in",
          "POST /sign-up",
          "POST /invitations/{secret}",
          "POST /account/password",
          "POST /account/tokens/{id}/revoke");

  private static final Client ADMIN = Client.admin();
  private static final Map<Role, Client> USERS =
      Stream.of(Role.values()).collect(Collectors.toMap(Function.identity(), Client::user));

  record Route(String method, String pattern, Role least, String body) {}

  static Stream<Route> routes() {
    return ROUTES
        .lines()
        .map(line -> line.split(" +", 4))
        .map(cell -> new Route(cell[0], cell[1], Role.valueOf(cell[2]), cell[3]));
  }

  @Test
  void theTableHasEveryWriteRoute() {
    RequestMappingHandlerMapping mappings =
        Site.context().getBean("requestMappingHandlerMapping", RequestMappingHandlerMapping.class);
    List<String> actual =
        mappings.getHandlerMethods().keySet().stream()
            .flatMap(mapping ->
                mapping.getMethodsCondition().getMethods().stream()
                    .filter(method -> method != RequestMethod.GET)
                    .flatMap(method ->
                        mapping.getPatternValues().stream().map(pattern -> method + " " + pattern)))
            .toList();

    assertThat(actual)
        .containsExactlyInAnyOrderElementsOf(
            Stream.concat(
                    routes().map(route -> route.method + " " + route.pattern), ELSEWHERE.stream())
                .toList());
  }

  @ParameterizedTest
  @MethodSource("routes")
  void aRouteAdmitsOnlyItsRoles(Route route) {
    Function<Client, Client.Reply> request = prepare(route);
    Object before = Site.checksum();

    request.apply(Client.stranger()).expect(route.pattern.startsWith("/api/") ? 401 : 403);
    Client strangerWithToken = Client.stranger();
    request
        .apply(strangerWithToken.with("X-CSRF-TOKEN", strangerWithToken.csrfOf("/sign-in")))
        .expect(401);
    assertThat(request.apply(USERS.get(Role.ADMIN).with("X-CSRF-TOKEN", null)).expect(403).body())
        .contains("CSRF");
    USERS.get(Role.ADMIN).with("X-CSRF-TOKEN", USERS.get(Role.ADMIN).csrfOf("/account"));
    Stream.of(Role.values())
        .filter(role -> !role.includes(route.least))
        .forEach(role ->
            assertThat(request.apply(USERS.get(role)).expect(403).body()).doesNotContain("CSRF"));
    assertThat(Site.checksum()).isEqualTo(before);

    Stream.of(Role.values())
        .filter(role -> role.includes(route.least))
        .forEach(role ->
            assertThat(prepare(route).apply(USERS.get(role)).status())
                .as("as %s", role)
                .isBetween(200, 303));
  }

  @Test
  void usersChangeTheirOwnRecordsButNotTheirOwnRole() {
    Client user = Client.user(Role.USER);
    long concert = ADMIN.concert(ADMIN.venue(), "2003-03-03");

    user.attend(concert, user.id);
    user.put("/api/concerts/" + concert + "/reviews/" + user.id, Map.of("body", "Mine"))
        .expect(200);
    user.put(
            "/api/users/" + user.id,
            Map.of("username", user.username, "name", "Me", "role", "ADMIN"))
        .expect(200);
    user.put("/api/users/" + user.id + "/role", Map.of("role", "ADMIN")).expect(403);

    assertThat(
            Site.sql()
                .sql("select role from user_account where id = ?")
                .param(user.id)
                .query(String.class)
                .single())
        .isEqualTo("USER");
    user.delete("/api/users/" + user.id).expect(204);
  }

  /** Makes the records that the route acts on, none of which belongs to any of the callers. */
  private static Function<Client, Client.Reply> prepare(Route route) {
    long venue = ADMIN.venue();
    long owner = ADMIN.fan("Owner");
    long id =
        route.pattern.contains("artists")
            ? ADMIN.artist("Target")
            : route.pattern.contains("concerts")
                ? ADMIN.concert(venue, "2002-02-02")
                : route.pattern.contains("venues") ? venue : owner;
    String path =
        route.pattern.replace("{id}", Long.toString(id)).replace("{userId}", Long.toString(owner));
    String body =
        route
            .body
            .replace("CONCERT", CONCERT)
            .replace("VENUE", Long.toString(venue))
            .replace("NAME", Site.unique("named"));
    if (body.equals("UPLOAD")) {
      return client -> client.upload(path + "?user=someone.else", LOG);
    }
    return client ->
        path.startsWith("/api/")
            ? client.json(route.method, path, body)
            : client.post(path, body.split(" "));
  }
}
