package dev.silovator.capture;

import dev.silovator.capture.Statement.Name;
import dev.silovator.events.Kind;
import dev.silovator.loop.Outage;
import dev.silovator.schema.Schema;
import dev.silovator.schema.TableStorage;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.JdbcOperations;

/**
 * The application's tables that change, with no rows event of their own, when another table is
 * written: children of a table in another database, MERGE tables, and their members. Cascades
 * within the database are not listed, because consumers infer them from the parent's event.
 */
final class IndirectWrites {
  private static final String FOREIGN_KEYS =
      """
      select table_name, unique_constraint_schema, referenced_table_name, delete_rule, update_rule
      from information_schema.referential_constraints where constraint_schema = ?\
      """;

  /**
   * A write to {@code source} can change {@code target}.
   *
   * @param source {@link Name#ANY} if the account cannot see which table it is
   * @param cascadeOn the kind of write that cascades, or null if every write counts
   */
  record Link(Name source, @Nullable Kind cascadeOn, String target) {
    boolean appliesTo(Kind kind, boolean cascadesLogged) {
      return cascadeOn == null || (!cascadesLogged && (kind == cascadeOn || kind == Kind.RESET));
    }
  }

  private record Reference(String child, Name parent, String onDelete, String onUpdate) {}

  private record MergeTable(Name name, List<Name> members) {}

  private final JdbcOperations jdbc;
  private final Schema schema;
  private final Set<Link> links = new LinkedHashSet<>();
  private final List<String> myIsamTables;

  IndirectWrites(JdbcOperations jdbc, Schema schema) {
    this.jdbc = jdbc;
    this.schema = schema;
    myIsamTables =
        schema.storage().keySet().stream()
            .filter(table -> schema.hasStorage(table, TableStorage::isMergeOrMyIsam))
            .toList();
    for (Reference reference :
        jdbc.query(
            FOREIGN_KEYS + " and unique_constraint_schema <> constraint_schema",
            IndirectWrites::readReference,
            schema.database())) {
      addCascades(reference, Kind.DELETE, reference.child());
      addCascades(reference, Kind.UPDATE, reference.child());
    }
    if (!myIsamTables.isEmpty()) {
      addMergeLinks();
    }
  }

  /** Returns whether there are links, or DDL in another database could create one. */
  boolean canHaveLinks() {
    return !links.isEmpty() || !myIsamTables.isEmpty();
  }

  /** Returns the links whose source may be {@code written}. */
  List<Link> findLinks(Name written) {
    List<Link> found = new ArrayList<>();
    for (Link link : links) {
      // An invisible ancestor is in another database.
      boolean excluded =
          link.cascadeOn() != null && link.source().equals(Name.ANY) && isLocal(written);
      if (!excluded && matches(link.source(), written)) {
        found.add(link);
      }
    }
    return found;
  }

  /** Returns links to every possible member, for a MERGE table whose former members are unknown. */
  List<Link> linkAllMyIsamTables(Name source) {
    return myIsamTables.stream().map(table -> new Link(source, null, table)).toList();
  }

  /** Links {@code target} to each write that causes a {@code childKind} through the reference. */
  private void addCascades(Reference reference, Kind childKind, String target) {
    if (reference.onDelete().equals(childKind == Kind.DELETE ? "CASCADE" : "SET NULL")) {
      addAncestor(reference.parent(), Kind.DELETE, target);
    }
    if (childKind == Kind.UPDATE && Set.of("CASCADE", "SET NULL").contains(reference.onUpdate())) {
      addAncestor(reference.parent(), Kind.UPDATE, target);
    }
  }

  private void addAncestor(Name ancestor, Kind kind, String target) {
    if (!links.add(new Link(ancestor, kind, target))) {
      return;
    }
    if (jdbc.queryForList(
            "select 1 from information_schema.tables where table_schema = ? and table_name = ?",
            ancestor.database(),
            ancestor.table())
        .isEmpty()) {
      // The account cannot see its foreign keys either.
      links.add(new Link(Name.ANY, Kind.DELETE, target));
      links.add(new Link(Name.ANY, Kind.UPDATE, target));
    }
    jdbc.query(
            FOREIGN_KEYS + " and table_name = ?",
            IndirectWrites::readReference,
            ancestor.database(),
            ancestor.table())
        .forEach(reference -> addCascades(reference, kind, target));
  }

  private void addMergeLinks() {
    List<MergeTable> merges =
        jdbc
            .query(
                "select table_schema, table_name from information_schema.tables where engine = 'MRG_MYISAM'",
                (row, _) -> List.of(row.getString(1), row.getString(2)))
            .stream()
            .map(name -> readMergeTable(name.getFirst(), name.getLast()))
            .toList();
    for (MergeTable merge : merges) {
      for (Name member : merge.members()) {
        addLink(member, merge.name());
        myIsamTables.stream()
            .map(table -> new Name(schema.database(), table))
            .filter(table -> matches(member, table))
            .forEach(table -> addLink(merge.name(), table));
        merges.stream()
            .filter(other ->
                other.members().stream().anyMatch(otherMember -> matches(member, otherMember)))
            .forEach(other -> addLink(merge.name(), other.name()));
      }
    }
  }

  private void addLink(Name source, Name target) {
    if (isLocal(target) && target.table() != null && !source.equals(target)) {
      links.add(new Link(source, null, target.table()));
    }
  }

  private MergeTable readMergeTable(String database, String table) {
    Name name = new Name(database, table);
    String definition;
    try {
      definition =
          jdbc.query(
                  "show create table " + Schema.quote(database) + "." + Schema.quote(table),
                  (row, _) -> row.getString(2))
              .getFirst();
    } catch (DataAccessException e) {
      if (Outage.ofMySql(e)) {
        throw e;
      }
      // A member is missing, or the table has just been dropped.
      return new MergeTable(name, List.of(isLocal(name) ? Name.ANY : new Name(database, null)));
    }
    return new MergeTable(
        name,
        new StatementParser(new Tokens(definition, false, true), database, List.of()).parseUnion());
  }

  private boolean isLocal(Name name) {
    return name.database() != null && schema.sameName(name.database(), schema.database());
  }

  private boolean matches(Name one, Name other) {
    return matches(one.database(), other.database()) && matches(one.table(), other.table());
  }

  private boolean matches(@Nullable String one, @Nullable String other) {
    return one == null || other == null || schema.sameName(one, other);
  }

  private static Reference readReference(ResultSet row, int rowIndex) throws SQLException {
    return new Reference(
        row.getString(1),
        new Name(row.getString(2), row.getString(3)),
        row.getString(4),
        row.getString(5));
  }
}
