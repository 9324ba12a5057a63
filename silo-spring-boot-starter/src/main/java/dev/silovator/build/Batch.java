package dev.silovator.build;

import dev.silovator.SiloBatch;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Keys that are built in one snapshot, and what their presenters have loaded for all of them. */
final class Batch {
  /**
   * Statements are told apart by finding the keys among their parameters. In a shuffled list of
   * this many, other values cannot match by chance. Fewer are loaded one by one.
   */
  private static final int LEAST_SHARED = 12;

  private final Contexts contexts;
  private final List<Object> keys;
  private final Map<Object, Loaded> loads = new HashMap<>();
  private boolean failed;

  /** A statement, with the parameter at which each run of the keys starts. */
  private record Shared(Recording.Statement statement, List<Integer> runs) {}

  private record Loaded(
      Map<Object, ?> values,
      List<Shared> statements,
      TimeFrame time,
      boolean usedOtherDataSource,
      long nanosEach) {}

  Batch(Contexts contexts, List<Object> keys) {
    this.contexts = contexts;
    this.keys = new ArrayList<>(keys);
    Collections.shuffle(this.keys, ThreadLocalRandom.current());
  }

  /** Returns the batch of a key that is built by itself. */
  static SiloBatch<Object> alone(Object key) {
    return new SiloBatch<>() {
      @Override
      public <V> Optional<V> load(Object name, Function<List<Object>, Map<Object, V>> loader) {
        return Optional.ofNullable(loader.apply(List.of(key)).get(key));
      }
    };
  }

  /** Returns the batch as the build of one of its keys sees it. */
  SiloBatch<Object> of(Object key, Recording recording) {
    if (keys.size() < LEAST_SHARED) {
      return alone(key);
    }
    return new SiloBatch<>() {
      @Override
      @SuppressWarnings("unchecked") // Equal names promise the same loader.
      public <V> Optional<V> load(Object name, Function<List<Object>, Map<Object, V>> loader) {
        Loaded loaded = loads.get(name);
        if (loaded == null) {
          loaded = run(loader, recording);
          loads.put(name, loaded);
        }
        share(loaded, keys.indexOf(key), recording);
        return Optional.ofNullable((V) loaded.values().get(key));
      }
    };
  }

  /** Returns whether a loader threw for many keys, so that it is not known which is at fault. */
  boolean failed() {
    return failed;
  }

  private <V> Loaded run(Function<List<Object>, Map<Object, V>> loader, Recording recording) {
    long began = System.nanoTime();
    List<Recording.Statement> outer = recording.diverted;
    List<Recording.Statement> statements = new ArrayList<>();
    recording.diverted = statements;
    TimeFrame before = recording.time.takeReadings();
    try {
      // An entity that this document has loaded already would come with no statement for the
      // others.
      Map<Object, V> values =
          contexts.apart(() -> loader.apply(Collections.unmodifiableList(keys)));
      long nanos = System.nanoTime() - began;
      recording.extraNanos -= nanos;
      List<Shared> shared =
          statements.stream()
              .map(statement -> new Shared(statement, runs(statement.parameters())))
              .toList();
      return new Loaded(
          values,
          shared,
          recording.time.takeReadings(),
          recording.usedOtherDataSource,
          nanos / keys.size());
    } catch (RuntimeException e) {
      failed = true;
      throw e;
    } finally {
      recording.diverted = outer;
      recording.time.absorb(before);
    }
  }

  private void share(Loaded loaded, int index, Recording recording) {
    for (Shared shared : loaded.statements()) {
      List<@Nullable Object> own = new ArrayList<>(shared.statement().parameters());
      for (int start : shared.runs()) {
        Object value = own.get(start + index);
        // NULL equals nothing, so this is the statement as it would be for the one key.
        Collections.fill(own.subList(start, start + keys.size()), null);
        own.set(start, value);
      }
      // Inside another loader it stays whole, for that one to share out in turn.
      recording.note(
          recording.diverted != null
              ? shared.statement()
              : new Recording.Statement(shared.statement().sql(), own));
    }
    recording.time.absorb(loaded.time());
    recording.usedOtherDataSource |= loaded.usedOtherDataSource();
    recording.extraNanos += loaded.nanosEach();
  }

  private List<Integer> runs(List<@Nullable Object> parameters) {
    List<Integer> starts = new ArrayList<>();
    for (int start = 0; start + keys.size() <= parameters.size(); start++) {
      int matched = 0;
      while (matched < keys.size() && stands(parameters.get(start + matched), keys.get(matched))) {
        matched++;
      }
      if (matched == keys.size()) {
        starts.add(start);
        start += matched - 1;
      }
    }
    return starts;
  }

  private static boolean stands(@Nullable Object parameter, Object key) {
    if (key instanceof UUID uuid && parameter instanceof byte[] bytes) {
      return ByteBuffer.allocate(16)
          .putLong(uuid.getMostSignificantBits())
          .putLong(uuid.getLeastSignificantBits())
          .flip()
          .equals(ByteBuffer.wrap(bytes));
    }
    return parameter != null
        && (parameter.equals(key) || parameter.toString().equals(key.toString()));
  }
}
