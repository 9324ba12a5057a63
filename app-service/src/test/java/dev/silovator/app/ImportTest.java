package dev.silovator.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.silovator.app.web.Role;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class ImportTest {
  private final Client admin = Client.admin();

  @Test
  void importingTwiceChangesNothingAndASecondUserSharesTheConcert() {
    String log =
        "Date,Artist,Venue,City\n2011-05-01,Shared Head,Twice Hall,Leeds\n2011-05-01,Shared Support,twice hall,Leeds\n";
    assertThat(added("first", log)).isEqualTo(List.of(1, 2, 1, 2, 1));
    Object before = Site.checksum();

    assertThat(added("first", log)).containsOnly(0);
    assertThat(Site.checksum()).isEqualTo(before);
    assertThat(
            added(
                "second",
                "Band;Date;Venue;Location\nLate Opener / SHARED HÉAD;1 May 2011;Twice Hall;Leeds, UK\n"))
        .isEqualTo(List.of(0, 1, 0, 1, 1));
    assertThat(
            added(
                "third",
                "Date,Artist,Venue,City\n2011-05-01,In The Other Room,Twice Hall,\"Leeds, UK\"\n"))
        .isEqualTo(List.of(1, 1, 0, 1, 1));
  }

  @Test
  void importsThatRaceCreateEachThingOnce() {
    String log = "Date,Artist,Venue\n2012-01-01,Raced,Race Hall\n";

    List<CompletableFuture<List<Integer>>> imports =
        IntStream.range(0, 4)
            .mapToObj(i ->
                CompletableFuture.supplyAsync(
                    () -> added("racer" + i, log), task -> new Thread(task).start()))
            .toList();

    assertThat(imports).map(added -> added.join().get(0)).containsExactlyInAnyOrder(1, 0, 0, 0);
  }

  @Test
  void songkickIdsKeepNamesakesAndSameDayConcertsApart() throws IOException {
    String page = Files.readString(Path.of("src/test/resources/songkick.json"));

    assertThat(added("kicker", page, "{\"resultsPage\": {\"status\": \"ok\", \"results\": {}}}"))
        .isEqualTo(List.of(4, 3, 2, 4, 4));
    assertThat(added("kicker", page)).containsOnly(0);

    long gulls = admin.get("/api/artists?name=Harbour+Gulls").json().get(0).get("id").asLong();
    assertThat(
            admin
                .get("/api/artists/" + gulls + "/attendance")
                .json()
                .at("/topUsersSeenLive/0/timesSeen")
                .asInt())
        .isEqualTo(1);
    assertThat(admin.get("/api/artists?name=Moth").json()).hasSize(2);
  }

  @Test
  void aLineUpCreatesEachNameOnceAndKeepsItsOrder() {
    admin.artist("Known Before");
    String log =
        "Date,Artist,Venue\n2012-02-02,Straße / Known Before / STRASSE / Last On,Bill Hall";

    assertThat(added("speller", log)).isEqualTo(List.of(1, 2, 1, 3, 1));
    assertThat(
            Site.sql()
                .sql(
                    """
                    select a.name from artist a join performance p on p.artist_id = a.id
                      join concert c on c.id = p.concert_id join venue v on v.id = c.venue_id
                    where v.name = 'Bill Hall' order by p.billing\
                    """)
                .query(String.class)
                .list())
        .containsExactly("Straße", "Known Before", "Last On");
  }

  @Test
  void aSongkickIdGoesToAKnownArtistAndTheirNamesakeOnTheBillIsNew() {
    long known = admin.artist("Ditto");
    String page =
        """
        {"resultsPage": {"results": {"event": [{"id": 900, "start": {"date": "2012-03-03"},
          "venue": {"displayName": "Ditto Hall"}, "performance": [
            {"artist": {"id": 901, "displayName": "Ditto"}},
            {"artist": {"id": 902, "displayName": "Ditto"}}]}]}}}\
        """;

    assertThat(added("repeater", page)).isEqualTo(List.of(1, 1, 1, 2, 1));
    assertThat(added("repeater", page)).containsOnly(0);
    assertThat(
            Site.sql()
                .sql("select id from artist where songkick_id = 901")
                .query(Long.class)
                .list())
        .containsExactly(known);
  }

  @Test
  void aDryRunAndAFailedImportChangeNothing() {
    String log = "Date,Artist\n2013-01-01,Never Saved\n";
    Object before = Site.checksum();

    assertThat(
            admin
                .upload("/api/imports?user=dry&dryRun=true", log)
                .expect(200)
                .json()
                .at("/added/concerts")
                .asInt())
        .isEqualTo(1);
    assertThat(admin.upload("/api/imports?user=dry", log, "{\"resultsPage\": {").expect(400).body())
        .contains("not valid JSON");

    assertThat(Site.checksum()).isEqualTo(before);
  }

  @Test
  void anExportRunsNoFormulaAndImportsAsItself() {
    Client user = Client.user(Role.USER);
    user.upload("/import", "Date,Artist,Venue\n2014-01-01,=1+1 / +44,\"@Hall, \"\"big\"\"\"\n")
        .expect(200);

    String export = user.get("/account/concerts.csv").expect(200).body();

    assertThat(export).contains("\"'=1+1\"", "\"'+44\"", "\"'@Hall, \"\"big\"\"\"");
    assertThat(added(user.username, export)).containsOnly(0);
  }

  @Test
  void withoutAVenueAnEmptyLineUpMatchesOnlyItsTitle() {
    String header = "Date,Artist,Festival\n";
    String festival = header + "2019-06-28,,Glastonbury\n";
    added("indoors", header + "2019-06-28,Somewhere Else,\n");

    assertThat(added("camper", festival)).isEqualTo(List.of(1, 0, 0, 0, 1));
    assertThat(added("camper", festival)).containsOnly(0);
    assertThat(added("friend", header + "2019-06-28,,GLASTONBURY\n"))
        .isEqualTo(List.of(0, 0, 0, 0, 1));
    assertThat(added("rival", header + "2019-06-28,,Roskilde\n")).isEqualTo(List.of(1, 0, 0, 0, 1));
    assertThat(added("stranger", header + "2019-06-28,Not At A Festival,\n"))
        .isEqualTo(List.of(1, 1, 0, 1, 1));
    assertThat(added("both", header + "2018-06-28,,Glastonbury\n2018-06-28,,Roskilde\n"))
        .isEqualTo(List.of(2, 0, 0, 0, 2));
  }

  @Test
  void anExportKeepsConcertsOfOneDateAndVenueApart() {
    Client user = Client.user(Role.USER);
    long venue = admin.venue();
    long early = admin.artist("Early Show");
    long late = admin.artist("Late Show");
    admin.concert(venue, "2015-01-01", late);
    admin.attend(admin.concert(venue, "2015-01-01", early), user.id);
    admin.attend(admin.concert(venue, "2015-01-01", late), user.id);
    admin.attend(admin.concert(venue, "2015-01-01", early, late), user.id);
    admin.attend(admin.concert(venue, "2015-01-01"), user.id);

    assertImportsAsItself(user);
  }

  @Test
  void anExportKeepsAnArtistApartFromANamesake() {
    Client user = Client.user(Role.USER);
    admin.artist("Exported Twin");
    admin.attend(
        admin.concert(admin.venue(), "2015-01-02", admin.artist("Exported Twin")), user.id);

    assertImportsAsItself(user);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Stop; Go", "Either / Or", "This | That", "N/A", "'-ish"})
  void anExportKeepsANameWhole(String name) {
    Client user = Client.user(Role.USER);
    long artist = admin.artist(name);
    long concert = admin.concert(admin.venue(), "2015-01-03", artist);
    admin.attend(concert, user.id);

    String export = assertImportsAsItself(user);

    admin.delete("/api/concerts/" + concert).expect(204);
    assertThat(added(user.username, export)).isEqualTo(List.of(1, 0, 0, 1, 1));
  }

  @Test
  void aConcertIdFromAnotherSiteIsNotTrusted() {
    long venue = admin.create("venues", Map.of("name", "Far Hall"));
    long concert = admin.concert(venue, "2015-01-04", admin.artist("Local Act"));
    String header = "Date,Artist,Venue,Silovator id\n";

    assertThat(added("mover", header + "2015-01-04,Foreign Act,Far Hall," + concert))
        .isEqualTo(List.of(1, 1, 0, 1, 1));
    assertThat(added("mover", header + "2015-01-05,Local Act,Far Hall," + concert))
        .isEqualTo(List.of(1, 0, 0, 1, 1));
    assertThat(added("mover", header + "2015-01-04,Local Act,Near Hall," + concert))
        .isEqualTo(List.of(1, 0, 1, 1, 1));
  }

  private String assertImportsAsItself(Client user) {
    String export = user.get("/account/concerts.csv").expect(200).body();
    Object before = Site.checksum();

    assertThat(added(user.username, export)).containsOnly(0);
    assertThat(Site.checksum()).isEqualTo(before);
    return export;
  }

  /** Returns the new concerts, artists, venues, performances and attendances. */
  private List<Integer> added(String user, String... files) {
    JsonNode added =
        admin.upload("/api/imports?user=" + user, files).expect(200).json().get("added");
    return Stream.of("concerts", "artists", "venues", "performances", "attendances")
        .map(kind -> added.get(kind).asInt())
        .toList();
  }
}
