package dev.silovator.web;

import com.github.benmanes.caffeine.cache.Interner;
import jakarta.servlet.http.HttpServletResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The changes that turn a response's headers into those of a cached response.
 *
 * @param changes one for each header name
 * @param bytes the memory that they take beyond what other responses hold already
 */
record Headers(List<Change> changes, int bytes) {
  private static final Set<String> EXCLUDED_NAMES =
      Set.of(
          "content-type",
          "content-length",
          "transfer-encoding",
          "connection",
          "keep-alive",
          "date",
          "etag",
          "server-timing",
          "silo-source");
  private static final Interner<Headers> INTERNER = Interner.newWeakInterner();

  /** Appends {@code values} to a header or replaces it. Replacing it with none removes it. */
  record Change(String name, List<String> values, boolean replaces) {}

  /** Returns the headers of {@code response} that a hit repeats, by case-insensitive name. */
  static SortedMap<String, List<String>> copyFrom(HttpServletResponse response) {
    SortedMap<String, List<String>> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (String name : response.getHeaderNames()) {
      if (!EXCLUDED_NAMES.contains(name.toLowerCase(Locale.ROOT))) {
        headers.put(name, List.copyOf(response.getHeaders(name)));
      }
    }
    return headers;
  }

  /** Returns the changes from {@code before} to {@code after}. */
  static Headers computeChanges(Map<String, List<String>> before, Map<String, List<String>> after) {
    List<Change> changes = new ArrayList<>();
    after.forEach((name, values) -> {
      List<String> previous = before.getOrDefault(name, List.of());
      int size = previous.size();
      if (size == 0 || size > values.size() || !values.subList(0, size).equals(previous)) {
        changes.add(new Change(name, values, true));
      } else if (size < values.size()) {
        changes.add(new Change(name, List.copyOf(values.subList(size, values.size())), false));
      }
    });
    before.keySet().stream()
        .filter(name -> !after.containsKey(name))
        .forEach(name -> changes.add(new Change(name, List.of(), true)));
    return intern(changes);
  }

  /** Most responses have the same headers, which would outweigh a small body. */
  @SuppressWarnings("ReferenceEquality") // It tells whether these are the first of their kind.
  private static Headers intern(List<Change> changes) {
    Headers interned = INTERNER.intern(new Headers(changes, 0));
    return interned.changes == changes ? new Headers(changes, 128 * changes.size()) : interned;
  }

  /** Returns the values that these changes give to the header {@code name}. */
  List<String> getValues(String name) {
    return changes.stream()
        .filter(change -> change.name().equalsIgnoreCase(name))
        .findFirst()
        .map(Change::values)
        .orElse(List.of());
  }

  void applyTo(HttpServletResponse response) {
    for (Change change : changes) {
      List<String> values = change.values();
      if (change.replaces()) {
        response.setHeader(change.name(), values.isEmpty() ? null : values.getFirst());
      }
      for (int i = change.replaces() ? 1 : 0; i < values.size(); i++) {
        response.addHeader(change.name(), values.get(i));
      }
    }
  }
}
