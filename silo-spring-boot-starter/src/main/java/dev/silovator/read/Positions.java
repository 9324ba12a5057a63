package dev.silovator.read;

import dev.silovator.build.ModelUnavailableException;
import dev.silovator.definition.Definitions;
import dev.silovator.loop.Loop;
import dev.silovator.mysql.Gtids;
import dev.silovator.mysql.Pools;
import dev.silovator.settings.SiloProperties;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;

/** Samples MySQL's position, and answers what it was at some moment, never too low. */
public final class Positions extends Loop {
  private static final long LEAST_GAP_NANOS = 50_000_000;
  private static final long FAIL_FAST_NANOS = 500_000_000;
  private static final Duration SAMPLE_TIMEOUT = Duration.ofSeconds(3);
  private static final long ORIGIN = System.nanoTime();

  private final Pools pools;
  private final Duration period;
  private final long keptNanos;
  private final Runnable onRegression;
  private final ReentrantLock sampling = new ReentrantLock();

  /** By the time at which each query began: it includes every commit that had returned by then. */
  private final NavigableMap<Long, Long> samples = new ConcurrentSkipListMap<>();

  private final List<Floor> floors = new CopyOnWriteArrayList<>();
  private Gtids executed = Gtids.parse("");
  private volatile long latest;
  private volatile @Nullable Failure failure;

  /** When the query that is in progress began, or null. */
  private volatile @Nullable Long queryStartNanos;

  private record Failure(ModelUnavailableException exception, long nanos) {}

  private record Held(long position, long untilNanos) {}

  /** The position of a fixed time ago. Reading it costs a clock read while the sampler runs. */
  final class Floor {
    private final long ageNanos;
    private volatile Held held = new Held(0, ORIGIN);

    private Floor(Duration age) {
      this.ageNanos = age.toNanos();
    }

    long at(long nowNanos) {
      Held known = held;
      if (nowNanos - known.untilNanos() >= 0) {
        Map.Entry<Long, Long> sample = sampleAfter(nowNanos - ageNanos);
        known = new Held(sample.getValue(), sample.getKey() + ORIGIN + ageNanos);
        held = known;
      }
      return known.position();
    }
  }

  public Positions(
      Pools pools, Definitions definitions, SiloProperties settings, Runnable onRegression) {
    super("Reading MySQL's position");
    this.pools = pools;
    this.period = Duration.ofMillis(Math.min(200, settings.maxStaleness().toMillis() / 4));
    this.keptNanos =
        settings.maxStaleness().toNanos()
            + definitions.all().stream()
                .mapToLong(silo -> silo.timing().atMostEvery().toNanos())
                .max()
                .orElse(0);
    this.onRegression = onRegression;
  }

  Floor floor(Duration age) {
    Floor floor = new Floor(age);
    floors.add(floor);
    return floor;
  }

  /** Returns a position that includes every commit that had returned by then. */
  long after(long nanos) {
    return sampleAfter(nanos).getValue();
  }

  /**
   * Lowers a position that MySQL has not reached, as one from a client or from before a restore.
   */
  long clamp(long position) {
    return position <= latest ? position : Math.min(position, after(System.nanoTime()));
  }

  /** Throws {@link ModelUnavailableException} if the last sample failed, or one is overdue. */
  void requireAvailable() {
    Failure last = failure;
    if (last != null) {
      throw last.exception();
    }
    if (getRemainingQueryNanos() <= 0) {
      throw createTimeoutException();
    }
  }

  @Override
  protected void turn() throws InterruptedException {
    sampling.lockInterruptibly();
    try {
      sample();
    } finally {
      sampling.unlock();
    }
    working();
    pause(period);
  }

  private Map.Entry<Long, Long> sampleAfter(long nanos) {
    Map.Entry<Long, Long> sample = samples.ceilingEntry(nanos - ORIGIN);
    if (sample != null) {
      return sample;
    }
    failFast(nanos);
    try {
      if (!sampling.tryLock(getRemainingQueryNanos(), TimeUnit.NANOSECONDS)) {
        throw createTimeoutException();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new ModelUnavailableException(e);
    }
    try {
      // Those who waited for the lock share the query of whoever had it after they arrived.
      sample = samples.ceilingEntry(nanos - ORIGIN);
      if (sample == null) {
        failFast(nanos);
        sample = sample();
      }
      return sample;
    } finally {
      sampling.unlock();
    }
  }

  /** All callers share the timeout of one query, so a frozen server delays only the first. */
  private long getRemainingQueryNanos() {
    Long startNanos = queryStartNanos;
    return SAMPLE_TIMEOUT.toNanos() - (startNanos == null ? 0 : System.nanoTime() - startNanos);
  }

  private static ModelUnavailableException createTimeoutException() {
    return new ModelUnavailableException(
        "MySQL did not answer within " + SAMPLE_TIMEOUT.toSeconds() + " s", null);
  }

  /** A sample has been tried since then, or only just before. The sampler goes on trying. */
  private void failFast(long nanos) {
    Failure last = failure;
    if (last != null && nanos - last.nanos() < FAIL_FAST_NANOS) {
      throw last.exception();
    }
  }

  private Map.Entry<Long, Long> sample() {
    long began = System.nanoTime() - ORIGIN;
    Gtids now;
    queryStartNanos = began + ORIGIN;
    try {
      now = Gtids.executed(pools.jdbc());
    } catch (DataAccessException e) {
      ModelUnavailableException unavailable = new ModelUnavailableException(e);
      failure = new Failure(unavailable, System.nanoTime());
      throw unavailable;
    } finally {
      queryStartNanos = null;
    }
    failure = null;
    if (!now.contains(executed)) {
      // Documents from before claim positions that will now be given to other commits.
      onRegression.run();
      samples.clear();
      floors.forEach(floor -> floor.held = new Held(0, ORIGIN));
    }
    executed = now;
    latest = now.position();
    Map.Entry<Long, Long> last = samples.lastEntry();
    samples.put(began, latest);
    if (last != null) {
      Long before = samples.lowerKey(last.getKey());
      if (last.getValue() == latest
          || (before != null && last.getKey() - before < LEAST_GAP_NANOS)) {
        samples.remove(last.getKey());
      }
    }
    samples.headMap(began - keptNanos).clear();
    return Map.entry(began, latest);
  }
}
