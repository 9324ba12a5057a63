package dev.silovator.build;

import dev.silovator.mysql.Pools;
import dev.silovator.schema.Schema;
import dev.silovator.store.Checkpoint;
import dev.silovator.tracking.Analyser;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;

/**
 * The analyser for the schema as this process last loaded it. One that is out of date is safe: the
 * matcher takes its shapes to depend on everything.
 */
public final class Analysers {
  private static final Duration LEAST_AGE = Duration.ofSeconds(1);

  private final Pools pools;
  private volatile @Nullable Loaded loaded;

  private record Loaded(Analyser analyser, long epoch, long schemaAt, long nanos) {}

  public Analysers(Pools pools) {
    this.pools = pools;
  }

  Analyser current(@Nullable Checkpoint checkpoint) {
    Loaded known = loaded;
    if (known != null
        && (checkpoint == null
            || known.epoch() > checkpoint.epoch()
            || (known.epoch() == checkpoint.epoch()
                && known.schemaAt() >= checkpoint.schemaAt()))) {
      return known.analyser();
    }
    return load(
            known,
            checkpoint == null ? 0 : checkpoint.epoch(),
            checkpoint == null ? 0 : checkpoint.schemaAt())
        .analyser();
  }

  /** Loads the schema again unless that was just done, for a table that may be new. */
  void suspect() {
    Loaded known = loaded;
    if (known != null && System.nanoTime() - known.nanos() > LEAST_AGE.toNanos()) {
      load(known, known.epoch(), known.schemaAt());
    }
  }

  private synchronized Loaded load(@Nullable Loaded replaced, long epoch, long schemaAt) {
    Loaded known = loaded;
    if (known == null || known.equals(replaced)) {
      try {
        known =
            new Loaded(new Analyser(Schema.load(pools.jdbc())), epoch, schemaAt, System.nanoTime());
      } catch (DataAccessException e) {
        throw new ModelUnavailableException(e);
      }
      loaded = known;
    }
    return known;
  }
}
