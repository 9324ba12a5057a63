package dev.silovator.store;

import static java.util.Objects.requireNonNull;

import com.mongodb.WriteConcern;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.FindOneAndUpdateOptions;
import com.mongodb.client.model.ReturnDocument;
import com.mongodb.client.model.Updates;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.bson.Document;
import org.jspecify.annotations.Nullable;

/**
 * MongoDB's clock, for times that one process writes and another compares. It is sampled
 * periodically and advanced by the monotonic clock, so this host's wall clock plays no part.
 */
public final class ServerClock {
  private static final Duration SAMPLE_INTERVAL = Duration.ofSeconds(10);

  /** A slower sample may lag the server by that much, so it is used only once. */
  private static final Duration MAX_ROUND_TRIP = Duration.ofMillis(500);

  private final LongSupplier serverMillis;
  private volatile @Nullable Sample sample;

  private record Sample(long serverMillis, long localNanos) {}

  /** Creates a clock that samples {@code serverMillis}, the server's milliseconds since 1970. */
  public ServerClock(LongSupplier serverMillis) {
    this.serverMillis = serverMillis;
  }

  /** Returns the clock of the server behind {@code store}. */
  public static ServerClock forStore(Store store) {
    MongoCollection<Document> collection = store.state("clock").withWriteConcern(WriteConcern.W1);
    FindOneAndUpdateOptions options =
        new FindOneAndUpdateOptions().upsert(true).returnDocument(ReturnDocument.AFTER);
    return new ServerClock(() ->
        requireNonNull(
                collection.findOneAndUpdate(
                    Filters.eq("clock"), Updates.currentDate("now"), options))
            .getDate("now")
            .toInstant()
            .toEpochMilli());
  }

  /** Returns the server's milliseconds since 1970. It asks the server if the sample has expired. */
  public long getMillis() {
    Sample current = sample;
    long startNanos = System.nanoTime();
    if (current != null && startNanos - current.localNanos() < SAMPLE_INTERVAL.toNanos()) {
      return current.serverMillis()
          + TimeUnit.NANOSECONDS.toMillis(startNanos - current.localNanos());
    }
    current = new Sample(serverMillis.getAsLong(), System.nanoTime());
    if (current.localNanos() - startNanos < MAX_ROUND_TRIP.toNanos()) {
      sample = current;
    }
    return current.serverMillis();
  }
}
