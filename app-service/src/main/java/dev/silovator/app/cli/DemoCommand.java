package dev.silovator.app.cli;

import static java.util.Objects.requireNonNull;

import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** Loads a small invented scene, so that a new site has something to show. */
@Command(name = "demo", description = "Loads a small invented data set, if the database is empty.")
final class DemoCommand implements Callable<Integer> {
  private static final List<String> ARTISTS =
      List.of(
          "The Paper Herons",
          "Marisol Vey",
          "Low Tide Radio",
          "Café Zéphyr",
          "Pylon Choir",
          "Odile & the Night Ferry",
          "Brass Orchard",
          "DJ Thistledown",
          "Small Hours Atlas",
          "Kestrel Arcade",
          "Juno Saltmarsh",
          "The Borrowed Lanterns",
          "Velvet Quarry",
          "North Pier Social Club");
  private static final List<String> OPENINGS =
      List.of(
          "They opened with the slow one and the whole room went quiet.",
          "Loud, warm and ten minutes over curfew.",
          "The sound took three songs to settle, and after that it was perfect.",
          "I came for the support act and stayed for everything.",
          "A broken string turned into the best singalong of the year.",
          "Half the set was new, and nobody missed the old songs.",
          "Packed to the doors, with rain drumming on the roof between songs.");
  private static final List<String> CLOSINGS =
      List.of(
          "I hummed the encore all the way home.",
          "Worth missing the last train for.",
          "The drummer deserves a medal.",
          "Already looking for the next date.",
          "Stand on the left, where you can hear the keys.");
  private static final int VENUES = 7;
  private static final int USERS = 240;
  private static final int CONCERTS = 110;

  private final Environment environment;

  @Spec private @Nullable CommandSpec spec;

  DemoCommand(Environment environment) {
    this.environment = environment;
  }

  @Override
  public Integer call() throws SQLException {
    PrintWriter out = requireNonNull(spec).commandLine().getOut();
    try (Connection db = environment.connect()) {
      if (Inserts.number(
              db,
              "select exists(select 1 from artist) or exists(select 1 from venue) or exists(select 1 from user_account)")
          != 0) {
        out.println("The database is not empty, so the demo was not loaded.");
        return 0;
      }
      addNames(db);
      addConcerts(db);
      db.commit();
    }
    out.printf(
        "Loaded the demo: %d artists, %d concerts and %d users, all invented.%n",
        ARTISTS.size(), CONCERTS, USERS);
    return 0;
  }

  private static void addNames(Connection db) throws SQLException {
    Inserts artists = new Inserts(db, false, "artist", "id", "name");
    for (int i = 0; i < ARTISTS.size(); i++) {
      artists.add(i + 1, ARTISTS.get(i));
    }
    Inserts venues = new Inserts(db, false, "venue", "id", "name", "city");
    for (int i = 0; i < VENUES; i++) {
      venues.add(i + 1, Inventions.venue(i * 3L), Inventions.city(i));
    }
    Inserts users = new Inserts(db, false, "user_account", "id", "username", "name");
    for (int i = 0; i < USERS; i++) {
      String name = Inventions.person(i);
      users.add(i + 1, name.toLowerCase(Locale.ROOT).replace(' ', '.'), name);
    }
    flush(artists, venues, users);
  }

  private static void addConcerts(Connection db) throws SQLException {
    Inserts concerts =
        new Inserts(db, false, "concert", "id", "venue_id", "date", "cancelled", "title");
    Inserts performances =
        new Inserts(db, false, "performance", "concert_id", "artist_id", "billing");
    Inserts attendances = new Inserts(db, false, "attendance", "concert_id", "user_id");
    Inserts reviews = new Inserts(db, false, "review", "concert_id", "user_id", "body");
    SplittableRandom random = new SplittableRandom(7);
    LocalDate today = LocalDate.now(ZoneOffset.UTC);
    for (int id = 1; id <= CONCERTS; id++) {
      // The first ten are to come, the next few were this week, and the rest thin out over the
      // years.
      LocalDate date =
          id <= 10
              ? today.plusDays(id * 6L - 4)
              : today.minusDays(id - 10 + (id - 11L) * (id - 11) / 3);
      boolean festival = id % 23 == 0;
      boolean cancelled = id % 37 == 0;
      concerts.add(
          id,
          1 + random.nextInt(VENUES),
          date,
          cancelled,
          festival ? "Harbour Lights Festival " + date.getYear() : "");
      int billing = 0;
      for (int artist : some(random, festival ? 8 : 1 + random.nextInt(3), ARTISTS.size())) {
        performances.add(id, artist, billing++);
      }
      int reviewers = date.isBefore(today) && !cancelled ? (id + 1) % 3 + (id < 16 ? 1 : 0) : 0;
      for (int user : some(random, festival ? 40 : 3 + random.nextInt(12), USERS)) {
        attendances.add(id, user);
        if (reviewers-- > 0) {
          reviews.add(
              id,
              user,
              OPENINGS.get((id + reviewers) % OPENINGS.size())
                  + " "
                  + CLOSINGS.get((id + reviewers) % CLOSINGS.size()));
        }
      }
    }
    flush(concerts, performances, attendances, reviews);
  }

  /** Picks distinct ids from 1 up, the low ones more often. */
  private static Set<Integer> some(SplittableRandom random, int count, int of) {
    Set<Integer> ids = new LinkedHashSet<>();
    while (ids.size() < count) {
      ids.add(1 + (int) (of * Math.pow(random.nextDouble(), 1.5)));
    }
    return ids;
  }

  private static void flush(Inserts... tables) throws SQLException {
    for (Inserts table : tables) {
      table.flush();
    }
  }
}
