package dev.silovator.tracking;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.silovator.schema.Column;
import dev.silovator.schema.Digests;
import dev.silovator.schema.ValueKind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcOperations;

/** Puts anchor values into the form in which they are hashed, remembering what cost a query. */
final class DigestCache {
  private static final int MAX_CHARACTERS = 4_000_000;
  private static final int ENTRY_OVERHEAD = 64;

  private record Key(Digests digests, @Nullable String collation, String spelling) {}

  private final Cache<Key, String> known =
      Caffeine.newBuilder()
          .maximumWeight(MAX_CHARACTERS)
          .<Key, String>weigher((key, digest) -> ENTRY_OVERHEAD + key.spelling().length())
          .build();

  /** Returns the rows with their text and bytes digested, except in columns that already are. */
  List<List<String>> digest(
      JdbcOperations jdbc,
      Digests digests,
      List<Column> columns,
      Collection<List<String>> rows,
      Predicate<Integer> alreadyDigested) {
    List<List<String>> result = rows.stream().<List<String>>map(ArrayList::new).toList();
    for (int i = 0; i < columns.size(); i++) {
      Column column = columns.get(i);
      if ((column.kind() != ValueKind.TEXT && column.kind() != ValueKind.BYTES)
          || alreadyDigested.test(i)) {
        continue;
      }
      int at = i;
      List<Key> keys =
          result.stream().map(row -> new Key(digests, column.collation(), row.get(at))).toList();
      Map<Key, String> found =
          known.getAll(keys, missing -> load(jdbc, digests, column, List.copyOf(missing)));
      for (int row = 0; row < keys.size(); row++) {
        result.get(row).set(i, requireNonNull(found.get(keys.get(row))));
      }
    }
    return result;
  }

  private static Map<Key, String> load(
      JdbcOperations jdbc, Digests digests, Column column, List<Key> keys) {
    List<String> values = digests.of(jdbc, column, keys.stream().map(Key::spelling).toList());
    Map<Key, String> loaded = new HashMap<>();
    for (int i = 0; i < keys.size(); i++) {
      loaded.put(keys.get(i), values.get(i));
    }
    return loaded;
  }
}
