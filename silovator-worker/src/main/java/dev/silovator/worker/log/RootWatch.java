package dev.silovator.worker.log;

import static java.util.Objects.requireNonNull;

import dev.silovator.build.Keys;
import dev.silovator.definition.Definition;
import dev.silovator.events.Event;
import dev.silovator.events.Kind;
import dev.silovator.events.Row;
import dev.silovator.schema.ForeignKey;
import dev.silovator.schema.Schema;
import dev.silovator.schema.Table;
import dev.silovator.store.Checkpoint;
import dev.silovator.tracking.Shape;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.PersistenceException;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Finds in events the roots of one silo that may be new. Tags cannot: they have no document yet.
 */
public final class RootWatch {
  private final Definition silo;
  private final Keys keys;
  private final EntityRows rows;
  private final Set<Shape> listing;
  private final boolean readsOtherRoots;

  /** The tables from which a delete cascades to rows that decide whether other rows are roots. */
  private final Set<String> cascadeSources = new HashSet<>();

  /**
   * What some events say of a silo's roots.
   *
   * @param keys spelt keys that may be roots
   * @param unnamed whether there may be others, which only listing them all will find
   */
  public record Found(List<String> keys, boolean unnamed) {}

  public RootWatch(
      Definition silo,
      Keys keys,
      EntityManagerFactory factory,
      Schema schema,
      Checkpoint checkpoint) {
    this.silo = silo;
    this.keys = keys;
    this.rows = new EntityRows(factory, requireNonNull(silo.root()).entity(), schema);
    Keys.Listing probed;
    try {
      probed = keys.listing(silo, checkpoint);
    } catch (PersistenceException e) {
      // Its table is not there now. The DDL that brings it makes a new watch.
      probed = new Keys.Listing(Set.of(), "");
    }
    this.listing = probed.shapes();
    this.readsOtherRoots =
        Pattern.compile("(?i)(from|join|,)\\s+[`\"]?" + Pattern.quote(rows.table()) + "[`\"]?\\s")
                .matcher(probed.sql())
                .results()
                .count()
            > 1;
    for (Table table : schema.tables().values()) {
      if (decides(table.name(), List.of()) && (readsOtherRoots || !rows.holds(table.name()))) {
        addCascadeSources(table, schema);
      }
    }
  }

  private void addCascadeSources(Table child, Schema schema) {
    for (ForeignKey key : child.foreignKeys()) {
      Table parent = schema.tables().get(key.parent());
      if (parent != null && key.onDelete().equals("CASCADE") && cascadeSources.add(parent.name())) {
        addCascadeSources(parent, schema);
      }
    }
  }

  /** Returns a watch for each silo whose documents are built before anybody asks. */
  public static List<RootWatch> all(
      List<Definition> silos,
      Keys keys,
      EntityManagerFactory factory,
      Schema schema,
      Checkpoint checkpoint) {
    return silos.stream()
        .filter(silo -> silo.root() != null && !silo.onDemand())
        .map(silo -> new RootWatch(silo, keys, factory, schema, checkpoint))
        .toList();
  }

  public Definition silo() {
    return silo;
  }

  /**
   * Looks through events that MySQL already shows. With {@code everyRow}, it names each root that
   * they touch, new or not.
   */
  public Found find(
      List<Event> events, Set<String> rewrittenTables, long position, boolean everyRow) {
    Set<Object> ids = new LinkedHashSet<>();
    boolean unnamed = rewrittenTables.stream().anyMatch(table -> decides(table, List.of()));
    for (Event event : events) {
      String table = event.table();
      boolean mayDelete = event.kind() == Kind.DELETE || event.kind() == Kind.RESET;
      unnamed |= mayDelete && !event.cascadesLogged() && cascadeSources.contains(table);
      if (table == null || event.kind() == Kind.RESET || event.kind() == Kind.SCHEMA) {
        unnamed |= table == null || rows.holds(table) || decides(table, List.of());
        continue;
      }
      boolean own = rows.holds(table);
      boolean indirect = !own || readsOtherRoots;
      for (Row row : event.rows()) {
        boolean deleted = event.kind() == Kind.DELETE;
        boolean matters = (own && event.kind() == Kind.CREATE) || decides(table, row.changed());
        unnamed |= matters && indirect;
        if (own && (everyRow || (matters && !deleted))) {
          Object id = rows.id(table, deleted ? row.before() : row.after());
          if (id == null) {
            unnamed = true;
          } else {
            ids.add(id);
          }
        }
      }
    }
    return new Found(keys.ofIds(silo, List.copyOf(ids), position), unnamed);
  }

  private boolean decides(String table, List<String> changed) {
    for (Shape shape : listing) {
      if (shape.reads(table, changed)) {
        return true;
      }
    }
    return false;
  }
}
