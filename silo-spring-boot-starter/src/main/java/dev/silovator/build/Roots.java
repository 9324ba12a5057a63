package dev.silovator.build;

import dev.silovator.definition.Root;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.TypedQuery;
import java.util.List;
import org.hibernate.QueryException;
import org.hibernate.SessionFactory;
import org.jspecify.annotations.Nullable;

/** The JPQL that finds a silo's roots. It runs in whatever transaction the thread has. */
final class Roots {
  private final Root root;
  private final EntityManager entities;
  private final String key;
  private final String from;

  Roots(Root root, EntityManager entities) {
    this.root = root;
    this.entities = entities;
    this.key = root.by().isEmpty() ? "id(e)" : "e." + root.by();
    String condition = root.where().isEmpty() ? "1 = 1" : "(" + root.where() + ")";
    this.from =
        " from "
            + entities.getMetamodel().entity(root.entity()).getName()
            + " e where "
            + condition
            + (root.by().isEmpty() ? "" : " and " + key + " is not null");
  }

  /**
   * Throws {@link IllegalArgumentException} if the condition or the attribute is not valid JPQL.
   */
  void validate(EntityManagerFactory factory) {
    try {
      // Needs no session, which a multi-tenant application cannot open without a tenant.
      factory
          .unwrap(SessionFactory.class)
          .getCriteriaBuilder()
          .createQuery("select " + key + from, Object.class);
    } catch (QueryException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }

  @Nullable Object load(Object value) {
    // find() ignores Hibernate filters.
    if (root.by().isEmpty() && root.where().isEmpty() && !Contexts.hasEnabledFilters(entities)) {
      return entities.find(root.entity(), value);
    }
    return only(
        entities.createQuery("select e" + from + " and " + key + " = :value", Object.class), value);
  }

  /** Reads no column but the key's, so that a change to another does not dirty the document. */
  boolean exists(Object value) {
    return only(keys(" and " + key + " = :value"), value) != null;
  }

  /** Lists keys in their order in MySQL. */
  List<Object> page(@Nullable Object after, int limit) {
    String order = " order by " + key;
    return (after == null
            ? keys(order)
            : keys(" and " + key + " > :after" + order).setParameter("after", after))
        .setMaxResults(limit)
        .getResultList();
  }

  List<Object> among(List<Object> values) {
    return keys(" and " + key + " in :values order by " + key)
        .setParameter("values", values)
        .getResultList();
  }

  List<Object> keysOfIds(List<Object> ids) {
    return keys(" and id(e) in :ids").setParameter("ids", ids).getResultList();
  }

  long count() {
    return entities.createQuery("select count(*)" + from, Long.class).getSingleResult();
  }

  /**
   * Runs the listing without reading a row, so that a recording shows what decides who is a root.
   */
  void probe() {
    keys(" and 1 = 0").getResultList();
  }

  private TypedQuery<Object> keys(String rest) {
    return entities.createQuery("select " + key + from + rest, Object.class);
  }

  private @Nullable Object only(TypedQuery<Object> query, Object value) {
    List<Object> found = query.setParameter("value", value).getResultList();
    if (found.size() > 1) {
      throw new IllegalStateException(
          found.size()
              + " rows of "
              + root.entity().getSimpleName()
              + " have one "
              + root.by()
              + "; key the silo by a unique attribute.");
    }
    return found.isEmpty() ? null : found.get(0);
  }
}
