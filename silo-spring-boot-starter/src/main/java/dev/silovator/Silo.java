package dev.silovator;

import java.util.Collection;
import java.util.Map;
import java.util.Optional;

/**
 * The presenters of one {@link Presenter} class. Inject it by its type arguments.
 *
 * <p>A read includes the caller's own commits, and may lag those of others by {@code
 * silo.max-staleness}. In a transaction that has written, it is computed from that transaction and
 * not stored. Presenters are immutable, and equal whichever tier they came from.
 *
 * @param <K> the key
 * @param <P> the interface that the presenter implements
 */
public interface Silo<K, P> {

  /** Returns the presenter from memory, else MongoDB, else the model; empty if there is no root. */
  Optional<P> find(K key);

  /**
   * Returns the presenter as {@link #find} does.
   *
   * @throws NoSuchRootException if there is no root
   */
  default P get(K key) {
    return find(key).orElseThrow(() -> new NoSuchRootException(name() + " has no " + key));
  }

  /**
   * Returns the presenters in the order of the keys, without those that have no root. What memory
   * lacks costs one MongoDB query.
   */
  Map<K, P> findAll(Collection<? extends K> keys);

  /** Builds the document from committed rows now, stores it, and drops copies held in memory. */
  Optional<P> generate(K key);

  /** Removes the document and its copies in memory. If the root exists, a read builds it again. */
  void remove(K key);

  /** Returns the name that {@link Presenter#collection()} gave. */
  String name();
}
