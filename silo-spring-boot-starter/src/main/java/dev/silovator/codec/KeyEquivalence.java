package dev.silovator.codec;

import java.math.BigDecimal;
import java.util.AbstractMap;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which keys the lookups of a set or map treat as the same. */
enum KeyEquivalence {
  EQUALS,
  IGNORE_CASE,
  IGNORE_SCALE;

  private static final int MAX_PROBED_KEYS = 16;
  private static final Set<Class<?>> HASH_COLLECTIONS =
      Set.of(HashMap.class, LinkedHashMap.class, HashSet.class, LinkedHashSet.class);

  /**
   * Detects the equivalence by looking up variants of {@code keys}, because a wrapper hides its
   * comparator, and a comparator may only define the order.
   *
   * @throws IllegalArgumentException if {@code collection} has an equivalence that is not supported
   */
  static KeyEquivalence detect(Object collection, Set<?> keys, String path) {
    if (HASH_COLLECTIONS.contains(collection.getClass())) {
      return EQUALS;
    }
    Predicate<Object> lookup =
        collection instanceof Map<?, ?> map ? map::containsKey : keys::contains;
    Predicate<Object> isAlias =
        variant -> contains(lookup, variant) && keys.stream().noneMatch(variant::equals);
    KeyEquivalence equivalence = EQUALS;
    for (Object key : keys.stream().limit(MAX_PROBED_KEYS).toList()) {
      if (key instanceof BigDecimal number && isAlias.test(number.setScale(number.scale() + 1))) {
        return IGNORE_SCALE;
      }
      if (key instanceof String text) {
        if (Stream.of(text + " ", text + "\u0301", "~".repeat(text.length())).anyMatch(isAlias)) {
          throw new IllegalArgumentException(
              path
                  + " holds a collection whose comparator treats different strings as one key, and a comparator cannot be stored. Copy it into a LinkedHashSet or LinkedHashMap, which preserves its order.");
        }
        if (isAlias.test(text.toUpperCase(Locale.ROOT))
            || isAlias.test(text.toLowerCase(Locale.ROOT))) {
          equivalence = IGNORE_CASE;
        }
      }
    }
    return equivalence;
  }

  /** Returns an unmodifiable view of {@code entries} whose lookups use this equivalence. */
  Map<@Nullable Object, @Nullable Object> wrap(Map<@Nullable Object, @Nullable Object> entries) {
    Map<@Nullable Object, @Nullable Object> view = Collections.unmodifiableMap(entries);
    return this == EQUALS ? view : Collections.unmodifiableMap(new IndexedMap(this, view));
  }

  private static boolean contains(Predicate<Object> lookup, Object variant) {
    try {
      return lookup.test(variant);
    } catch (RuntimeException _) {
      // A comparator that parses or ranks its keys rejects the variant.
      return false;
    }
  }

  private @Nullable Object normalize(@Nullable Object key) {
    return switch (key) {
      case String text -> text.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
      case BigDecimal number -> number.stripTrailingZeros();
      case null, default -> key;
    };
  }

  private static final class IndexedMap extends AbstractMap<@Nullable Object, @Nullable Object> {
    private final KeyEquivalence equivalence;
    private final Map<@Nullable Object, @Nullable Object> entries;
    private final Map<@Nullable Object, @Nullable Object> index = new HashMap<>();

    IndexedMap(KeyEquivalence equivalence, Map<@Nullable Object, @Nullable Object> entries) {
      this.equivalence = equivalence;
      this.entries = entries;
      entries.forEach((key, value) -> index.put(equivalence.normalize(key), value));
    }

    @Override
    public Set<Entry<@Nullable Object, @Nullable Object>> entrySet() {
      return entries.entrySet();
    }

    @Override
    public boolean containsKey(@Nullable Object key) {
      return index.containsKey(equivalence.normalize(key));
    }

    @Override
    public @Nullable Object get(@Nullable Object key) {
      return entries.containsKey(key) ? entries.get(key) : index.get(equivalence.normalize(key));
    }
  }
}
