package dev.silovator.session;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.silovator.mysql.SqlNames;
import dev.silovator.schema.Schema;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Finds what a statement takes from its session, also through views and stored routines. */
final class SessionUsageIndex {
  private static final int MAX_CACHED_CHARACTERS = 2_000_000;

  private final Map<String, String> definitions = new HashMap<>();
  private final LoadingCache<String, SessionUsage> usageBySql =
      Caffeine.newBuilder()
          .maximumWeight(MAX_CACHED_CHARACTERS)
          .<String, SessionUsage>weigher((sql, _) -> 200 + sql.length())
          .executor(Runnable::run)
          .build(sql -> collectUsage(sql, new HashSet<>()));

  SessionUsageIndex(Schema schema) {
    definitions.putAll(schema.views());
    schema
        .routines()
        .forEach((name, body) -> definitions.merge(name, body, (view, _) -> view + ";" + body));
    if (definitions.values().stream()
        .allMatch(sql -> !sql.isEmpty() && SessionUsage.parse(sql).equals(SessionUsage.NONE))) {
      definitions.clear();
    }
  }

  SessionUsage findUsage(String sql) {
    return usageBySql.get(sql);
  }

  /** Returns what all views and the stored functions of {@code schema} take from the session. */
  SessionUsage findSchemaUsage(Schema schema) {
    return collectUsage(
        String.join(" ", schema.views().keySet()) + " " + String.join(" ", schema.functions()),
        new HashSet<>());
  }

  private SessionUsage collectUsage(String sql, Set<String> visitedNames) {
    SessionUsage usage = SessionUsage.parse(sql);
    for (Map.Entry<String, String> definition : definitions.entrySet()) {
      String name = definition.getKey();
      if (!visitedNames.contains(name) && SqlNames.containsName(sql, name)) {
        visitedNames.add(name);
        usage =
            usage.merge(
                definition.getValue().isEmpty()
                    ? new SessionUsage(Set.of(), Set.of(), false, Set.of(name))
                    : collectUsage(definition.getValue(), visitedNames));
      }
    }
    return usage;
  }
}
