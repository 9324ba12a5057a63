package dev.silovator.app.cli;

import static java.util.Objects.requireNonNull;

import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Generates a large, skewed data set, straight into MySQL. */
@Command(
    name = "seed",
    description =
        "Adds generated data: for each artist about 2 users, 4 concerts and 40 attendances."
            + " A few artists, venues and users are far busier than the rest.")
final class SeedCommand implements Callable<Integer> {
  private static final int MAX_ARTISTS = 5_000_000;
  private static final int DAYS_BACK = 20 * 365;
  private static final int DAYS_AHEAD = 180;

  private final Environment environment;

  @Spec private @Nullable CommandSpec spec;

  @Option(
      names = "--artists",
      required = true,
      paramLabel = "N",
      description = "How many artists to add.")
  private int artists;

  /** The ids after {@code base} that this run fills. */
  private record Range(long base, int size) {
    long id(long index) {
      return base + 1 + index % size;
    }

    /** Picks an index; the higher the power, the likelier the first few. */
    int skewed(SplittableRandom random, double power) {
      return (int) (size * Math.pow(random.nextDouble(), power));
    }
  }

  SeedCommand(Environment environment) {
    this.environment = environment;
  }

  @Override
  public Integer call() throws SQLException {
    CommandLine command = requireNonNull(spec).commandLine();
    if (artists < 1 || artists > MAX_ARTISTS) {
      throw new CommandLine.ParameterException(
          command, "--artists is " + artists + "; use 1 to " + MAX_ARTISTS + ".");
    }
    long start = System.nanoTime();
    try (Connection db = environment.connect()) {
      LocalDate today = LocalDate.now(ZoneOffset.UTC);
      Range acts =
          fill(
              db,
              "artist",
              artists,
              id -> new Object[] {id, Inventions.artist(id - 1)},
              "id",
              "name");
      Range venues =
          fill(
              db,
              "venue",
              artists / 10 + 1,
              id -> new Object[] {id, Inventions.venue(id - 1), Inventions.city(id)},
              "id",
              "name",
              "city");
      Range users =
          fill(
              db,
              "user_account",
              artists * 2,
              id -> new Object[] {id, "seeded." + id, Inventions.person(id)},
              "id",
              "username",
              "name");
      Range concerts =
          fill(
              db,
              "concert",
              artists * 4,
              id -> {
                SplittableRandom random = new SplittableRandom(-id);
                return new Object[] {
                  id,
                  venues.id(venues.skewed(random, 2)),
                  today.plusDays(random.nextInt(-DAYS_BACK, DAYS_AHEAD)),
                  random.nextInt(100) == 0
                };
              },
              "id",
              "venue_id",
              "date",
              "cancelled");
      long attendances = populate(db, acts, users, concerts, command.getErr());
      command
          .getOut()
          .printf(
              Locale.ENGLISH,
              "Added %,d artists, %,d venues, %,d users, %,d concerts and %,d attendances in %.1f s.%n",
              acts.size,
              venues.size,
              users.size,
              concerts.size,
              attendances,
              (System.nanoTime() - start) / 1e9);
    }
    return 0;
  }

  private static Range fill(
      Connection db, String table, int size, LongFunction<Object[]> row, String... columns)
      throws SQLException {
    Range range =
        new Range(
            Inserts.number(db, "select coalesce(max(id), 0) from " + table + " for update"), size);
    Inserts inserts = new Inserts(db, true, table, columns);
    // The last id goes in first, which sends other writers' new rows past the whole range.
    inserts.add(row.apply(range.id(size - 1)));
    inserts.flush();
    for (int i = 0; i < size - 1; i++) {
      inserts.add(row.apply(range.id(i)));
    }
    inserts.flush();
    return range;
  }

  /** Gives each concert its line-up and its crowd, and returns the number of attendances. */
  private static long populate(
      Connection db, Range acts, Range users, Range concerts, PrintWriter err) throws SQLException {
    Inserts performances =
        new Inserts(db, true, "performance", "concert_id", "artist_id", "billing");
    Inserts attendances = new Inserts(db, true, "attendance", "concert_id", "user_id");
    SplittableRandom random = new SplittableRandom(concerts.base);
    try (ProgressBar bar = new ProgressBar(err)) {
      for (int i = 0; i < concerts.size; i++) {
        long concert = concerts.id(i);
        // Every artist headlines once; the other concerts go mostly to a few.
        int headliner = i % 4 == 0 ? i / 4 : acts.skewed(random, 3);
        performances.add(concert, acts.id(headliner), 0);
        int support = acts.skewed(random, 2);
        if (support != headliner && random.nextInt(3) == 0) {
          performances.add(concert, acts.id(support), 1);
        }
        for (long user : crowd(random, users, headliner)) {
          attendances.add(concert, user);
        }
        bar.show(i + 1, concerts.size);
      }
      performances.flush();
      return attendances.flush();
    }
  }

  /** Returns ten users on average, in key order. Some are the headliner's own regulars. */
  private static Set<Long> crowd(SplittableRandom random, Range users, int headliner) {
    int size = Math.min(users.size, 1 + (int) (-9.5 * Math.log(1 - random.nextDouble())));
    Set<Long> crowd = new TreeSet<>();
    while (crowd.size() < size) {
      crowd.add(
          users.id(
              random.nextInt(5) == 0
                  ? headliner * 2L + users.skewed(random, 8) % 200
                  : users.skewed(random, 1.5)));
    }
    return crowd;
  }
}
