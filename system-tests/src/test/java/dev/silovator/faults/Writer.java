package dev.silovator.faults;

import static org.awaitility.Awaitility.await;

import dev.silovator.faults.Site.Part;
import java.io.IOException;
import java.net.ConnectException;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Random;
import org.springframework.dao.DataAccessException;

/**
 * Writes at random to artists, users and concerts that no other writer touches. So it can ask MySQL
 * after each write what the answers have become.
 */
final class Writer {
  static final int ARTISTS = 5;
  private static final int USERS = 12;
  private static final int CONCERTS = 6;

  final long first;
  private final Site site;
  private final Traffic traffic;
  private final History history;
  private final Random random;
  private final boolean usesApi;
  private long names;

  Writer(int number, Site site, Traffic traffic, History history, long seed) {
    this.first = 100L * (number + 1);
    this.site = site;
    this.traffic = traffic;
    this.history = history;
    this.random = new Random(seed + number);
    // One never waits for an app, so that writes go on whatever has been stopped.
    this.usesApi = number > 0;
    for (int i = 0; i < 30; i++) {
      site.sql.execute(creation());
    }
    observe(Instant.EPOCH, Instant.EPOCH);
  }

  synchronized void write() throws InterruptedException {
    if (usesApi && random.nextInt(3) > 0) {
      byApi();
    } else {
      bySql(statement());
    }
  }

  /** Commits changes at both ends of a transaction that takes many messages. */
  synchronized void writeLarge() {
    bySql(
        "begin; %s; update ballast set n = n + 1; %s; commit".formatted(renaming(0), renaming(1)));
  }

  /** Records the answers as they are now. A null time of commit means that it is unknown. */
  void observe(Instant began, Instant committed) {
    Map<Long, String> answers =
        Waits.result(() -> Truth.attendance(site.sql, first, first + ARTISTS - 1));
    Instant known = committed == null ? Instant.now() : committed;
    for (long artist = first; artist < first + ARTISTS; artist++) {
      history.wrote(artist, answers.getOrDefault(artist, Truth.NO_ARTIST), began, known);
    }
  }

  private void bySql(String statement) {
    Instant began = Instant.now();
    Instant committed = null;
    try {
      site.sql.execute(statement);
      committed = Instant.now();
      history.count("acknowledged SQL writes");
    } catch (DataAccessException e) {
      history.count("failed SQL writes");
    }
    observe(began, committed);
  }

  private void byApi() throws InterruptedException {
    long user = pick(USERS);
    String attendance = "/api/concerts/" + pick(CONCERTS) + "/attendances/" + user;
    String name = "{\"username\": \"user" + user + "\", \"name\": \"" + name() + "\"}";
    String[] request =
        switch (random.nextInt(12)) {
          case 0 -> new String[] {"DELETE", "/api/artists/" + pick(ARTISTS), ""};
          case 1, 2 -> new String[] {"DELETE", attendance, ""};
          case 3, 4, 5, 6 -> new String[] {"PUT", attendance, ""};
          default -> new String[] {"PUT", "/api/users/" + user, name};
        };
    Service app = site.apps.get(random.nextInt(2));
    Instant began = Instant.now();
    String outcome;
    try {
      HttpResponse<String> response = app.send(request[0], request[1], request[2]);
      if (response.statusCode() == 404) {
        return;
      }
      if (response.statusCode() < 300) {
        observe(began, Instant.now());
        history.count("acknowledged API writes");
        String position = response.headers().firstValue("Silo-Position").orElseThrow();
        traffic.read(site.apps.get(random.nextInt(2)), pick(ARTISTS), position);
        return;
      }
      outcome = response.body();
    } catch (ConnectException e) {
      history.failed(app.name() + " is down");
      return;
    } catch (IOException e) {
      outcome = e.toString();
    }
    history.failed(app.name() + " " + request[0] + " " + request[1] + ": " + outcome);
    // Its commit may still be on the way, and must land before the answers are read.
    await()
        .atMost(Waits.PATIENCE)
        .during(Duration.ofMillis(500))
        .until(() -> !site.proxy(app, Part.MYSQL).stalled());
    observe(began, null);
  }

  private String statement() {
    return switch (random.nextInt(16)) {
      case 0 -> "delete from user_account where id = " + pick(USERS);
      case 1 -> "delete from concert where id = " + pick(CONCERTS);
      case 2 -> "delete from performance where artist_id = " + pick(ARTISTS) + " limit 1";
      case 3 -> "update concert set cancelled = not cancelled where id = " + pick(CONCERTS);
      case 4 -> "update artist set name = '" + name() + "' where id = " + pick(ARTISTS);
      case 5 -> "begin; " + renaming(0) + "; rollback";
      case 6, 7, 8, 9 -> renaming(random.nextInt(2));
      default -> creation();
    };
  }

  private String renaming(int parity) {
    return "update user_account set name = '%s' where id between %d and %d and id %% 2 = %d"
        .formatted(name(), first, first + USERS, parity);
  }

  private String creation() {
    return """
    begin;
    insert ignore into artist (id, name) values (%1$d, '%4$s');
    insert ignore into user_account (id, username, name) values (%2$d, 'user%2$d', '%4$s');
    insert ignore into concert (id, venue_id, date) values (%3$d, 1, '2001-01-01');
    insert ignore into performance (concert_id, artist_id) values (%3$d, %1$d);
    insert ignore into attendance (concert_id, user_id) values (%3$d, %2$d);
    commit\
    """
        .formatted(pick(ARTISTS), pick(USERS), pick(CONCERTS), name());
  }

  private long pick(int count) {
    return first + random.nextInt(count);
  }

  /** Never the same twice, so that an old answer cannot pass for a new one. */
  private String name() {
    return "n" + ++names;
  }
}
