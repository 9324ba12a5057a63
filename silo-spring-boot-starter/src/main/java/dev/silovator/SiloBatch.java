package dev.silovator;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Lets the documents that are built together share a query, which makes rebuilds and backlogs
 * several times faster. A presenter takes it as a constructor parameter; using it is optional.
 *
 * <pre>{@code
 * long fans = batch.load("fans", ids -> attendances.countFansByArtist(ids)).orElse(0L);
 * }</pre>
 *
 * @param <K> the silo's key
 */
public interface SiloBatch<K> {

  /**
   * Returns this document's value from a loader that runs once for many keys.
   *
   * <p>The loader must give each key the value that it would give if asked for that key alone.
   * Where a statement binds the keys in the order given, as in {@code IN (:keys)}, each document
   * depends on it for its own key only; on any other statement, every document depends in full.
   * Load plain values, since entities are detached between documents.
   *
   * @param name calls with equal names share one run, so it must include whatever else the loader
   *     uses that could differ between documents, as in {@code List.of("fans", today)}
   * @param loader returns a value for each of the keys that has one
   */
  <V> Optional<V> load(Object name, Function<List<K>, Map<K, V>> loader);
}
