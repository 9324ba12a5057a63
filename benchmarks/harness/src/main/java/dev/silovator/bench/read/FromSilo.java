package dev.silovator.bench.read;

import dev.silovator.Silo;
import dev.silovator.SiloSource;
import dev.silovator.bench.Contexts;
import dev.silovator.bench.Run;
import dev.silovator.music.artist.ArtistAttendance;
import dev.silovator.read.Counts;
import java.util.List;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;

/** Reads the site's silo, as another instance of the app would. */
@SuppressWarnings("NullAway.Init") // JMH calls open first.
public abstract class FromSilo extends Reader {
  private final SiloSource tier;
  private final String[] settings;
  Silo<Long, ArtistAttendance> silo;
  private Counts counts;
  private long straysBefore;

  FromSilo(SiloSource tier, String... settings) {
    this.tier = tier;
    this.settings = settings;
  }

  /** With the default settings. */
  public static class InMemory extends FromSilo {
    public InMemory() {
      super(SiloSource.MEMORY);
    }
  }

  /** With no memory tier. */
  public static class InStore extends FromSilo {
    public InStore() {
      super(SiloSource.STORE, "--silo.memory.size=0");
    }
  }

  @EnableAutoConfiguration
  record Application(Silo<Long, ArtistAttendance> silo) {}

  @Override
  ConfigurableApplicationContext start() {
    ConfigurableApplicationContext context = Contexts.start(Application.class, settings);
    silo = context.getBean(Application.class).silo();
    counts = context.getBean(Counts.class);
    return context;
  }

  @Override
  final long read(Long artist) {
    return silo.find(artist).orElseThrow().totalNumUsersSeenLive();
  }

  @Override
  void filled() {
    // Memory is emptied when its feed connects, which may be after the first reads.
    long deadline = System.nanoTime() + 30_000_000_000L;
    do {
      straysBefore = strays();
      artists.forEach(this::read);
    } while (strays() > straysBefore && System.nanoTime() - deadline < 0);
  }

  @Override
  void checkSources() {
    Run.check(
        List.copyOf(silo.findAll(artists).values())
            .equals(artists.stream().map(silo::get).toList()),
        "findAll and find disagree.");
    Run.check(
        strays() == straysBefore,
        "%d reads did not come from the %s: %s",
        strays() - straysBefore,
        tier.label(),
        counts.totals());
  }

  private long strays() {
    return counts.totals().entrySet().stream()
        .filter(total -> !total.getKey().endsWith("/" + tier.label()))
        .mapToLong(total -> total.getValue())
        .sum();
  }
}
