package dev.silovator.build;

import jakarta.persistence.EntityManager;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.hibernate.Filter;
import org.hibernate.Session;
import org.hibernate.binder.internal.TenantIdBinder;
import org.hibernate.engine.spi.SessionImplementor;
import org.hibernate.internal.FilterImpl;

/**
 * A copy of the Hibernate filters that a session has enabled, with their arguments. It omits the
 * filter of {@code @TenantId}, which each session derives from its own tenant identifier.
 */
record EnabledFilters(Map<String, Map<String, ?>> argumentsByFilter) {
  static final EnabledFilters NONE = new EnabledFilters(Map.of());

  static EnabledFilters copyFrom(EntityManager entityManager) {
    Session session = entityManager.unwrap(Session.class);
    Map<String, Map<String, ?>> argumentsByFilter = new HashMap<>();
    for (String name : getNames(entityManager)) {
      argumentsByFilter.put(
          name, new HashMap<>(((FilterImpl) session.getEnabledFilter(name)).getParameters()));
    }
    return new EnabledFilters(argumentsByFilter);
  }

  static List<String> getNames(EntityManager entityManager) {
    return entityManager
        .unwrap(SessionImplementor.class)
        .getLoadQueryInfluencers()
        .getEnabledFilterNames()
        .stream()
        .filter(name -> !name.equals(TenantIdBinder.FILTER_NAME))
        .toList();
  }

  /** Enables exactly these filters in {@code entityManager}. */
  void applyTo(EntityManager entityManager) {
    Session session = entityManager.unwrap(Session.class);
    getNames(entityManager).forEach(session::disableFilter);
    addTo(entityManager);
  }

  /** Enables these filters in {@code entityManager}, which keeps its others. */
  void addTo(EntityManager entityManager) {
    Session session = entityManager.unwrap(Session.class);
    argumentsByFilter.forEach((name, arguments) -> {
      Filter filter = session.enableFilter(name);
      arguments.forEach((parameter, value) -> {
        if (value instanceof Collection<?> values) {
          filter.setParameterList(parameter, values);
        } else {
          filter.setParameter(parameter, value);
        }
      });
    });
  }
}
