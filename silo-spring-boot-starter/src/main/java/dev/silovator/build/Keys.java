package dev.silovator.build;

import static java.util.Objects.requireNonNull;

import dev.silovator.NoKey;
import dev.silovator.definition.Definition;
import dev.silovator.store.Checkpoint;
import dev.silovator.tracking.Dependencies;
import dev.silovator.tracking.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Lists the keys that a silo should have documents for. Keys are spelt. Not for on-demand silos.
 */
public final class Keys {
  private static final String ONLY = NoKey.INSTANCE.name();

  private final Model model;
  private final Sessions sessions;
  private final Analysers analysers;

  /**
   * What decides which rows are roots.
   *
   * @param shapes the shapes of the statement that lists them
   * @param sql that statement
   */
  public record Listing(Set<Shape> shapes, String sql) {}

  public Keys(Model model, Sessions sessions, Analysers analysers) {
    this.model = model;
    this.sessions = sessions;
    this.analysers = analysers;
  }

  /** Returns the keys after one, or from the first, as of a position or later. */
  public List<String> page(Definition silo, @Nullable String after, int limit, long atLeast) {
    if (silo.root() == null) {
      return after == null ? List.of(ONLY) : List.of();
    }
    return list(
        silo, atLeast, roots -> roots.page(after == null ? null : silo.keys().parse(after), limit));
  }

  /** Returns the roots among some keys, as MySQL spells them. */
  public List<String> among(Definition silo, List<String> keys, long atLeast) {
    if (silo.root() == null) {
      return List.of(ONLY);
    }
    List<Object> values = keys.stream().flatMap(key -> silo.keys().tryParse(key).stream()).toList();
    return values.isEmpty() ? List.of() : list(silo, atLeast, roots -> roots.among(values));
  }

  /** Returns keys that cover the rows with these entity ids; some may turn out to be no root. */
  public List<String> ofIds(Definition silo, List<Object> ids, long atLeast) {
    return requireNonNull(silo.root()).by().isEmpty() || ids.isEmpty()
        ? spell(silo, ids)
        : list(silo, atLeast, roots -> roots.keysOfIds(ids));
  }

  public long count(Definition silo) {
    return silo.root() == null ? 1 : sessions.inSnapshot(0, snapshot -> model.roots(silo).count());
  }

  public Listing listing(Definition silo, Checkpoint checkpoint) {
    Dependencies dependencies = analysers.current(checkpoint).begin(silo.name(), silo.tables());
    List<Recording.Statement> statements = new ArrayList<>();
    sessions.inSnapshot(
        checkpoint.schemaAt(),
        snapshot -> {
          Recording recording = new Recording(dependencies, model.newTimeFrame(), snapshot.jdbc());
          recording.diverted = statements;
          snapshot.begin(recording);
          try {
            model.roots(silo).probe();
          } finally {
            snapshot.end();
          }
          return statements;
        });
    statements.forEach(statement -> dependencies.record(statement.sql(), statement.parameters()));
    return new Listing(
        dependencies.shapes(),
        statements.stream().map(Recording.Statement::sql).collect(Collectors.joining(";")));
  }

  private List<String> list(Definition silo, long atLeast, Function<Roots, List<Object>> query) {
    return spell(silo, sessions.inSnapshot(atLeast, snapshot -> query.apply(model.roots(silo))));
  }

  private static List<String> spell(Definition silo, List<Object> keys) {
    return keys.stream().map(silo.keys()::spell).toList();
  }
}
