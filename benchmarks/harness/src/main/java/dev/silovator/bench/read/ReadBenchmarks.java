package dev.silovator.bench.read;

import dev.silovator.music.artist.ArtistAttendance;
import org.openjdk.jmh.annotations.Benchmark;

/** Each finds an artist's attendance, or fifty of them, and reads one field. */
public class ReadBenchmarks {
  @Benchmark
  public long oursHot(FromSilo.InMemory reader) {
    return reader.read(reader.nextKey());
  }

  @Benchmark
  public long peerHot(FromCache.InCaffeine reader) {
    return reader.read(reader.nextKey());
  }

  @Benchmark
  public long oursStore(FromSilo.InStore reader) {
    return reader.read(reader.nextKey());
  }

  @Benchmark
  public long peerStore(FromSpringData reader) {
    return reader.read(reader.nextKey());
  }

  @Benchmark
  public long oursBatch(FromSilo.InStore reader) {
    long sum = 0;
    for (ArtistAttendance each : reader.silo.findAll(reader.nextBatch()).values()) {
      sum += each.totalNumUsersSeenLive();
    }
    return sum;
  }

  @Benchmark
  public long peerBatch(FromCache.InRedis reader) {
    long sum = 0;
    for (Long key : reader.nextBatch()) {
      sum += reader.read(key);
    }
    return sum;
  }
}
