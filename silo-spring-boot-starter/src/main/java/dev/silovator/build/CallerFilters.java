package dev.silovator.build;

import jakarta.persistence.EntityManagerFactory;
import java.util.Collection;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.hibernate.SessionFactory;
import org.hibernate.binder.internal.TenantIdBinder;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.orm.jpa.EntityManagerHolder;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.util.function.SingletonSupplier;

/**
 * The Hibernate filters of the calling thread's session. One that builds lack may hide rows from
 * this caller that a stored document contains.
 */
final class CallerFilters {
  private static final Logger log = LoggerFactory.getLogger(CallerFilters.class);

  private final EntityManagerFactory factory;
  private final Supplier<ApplicationTransactions> transactions;
  private final Supplier<Collection<String>> buildFilterNames;
  private final Supplier<Boolean> definesFilters;
  private final Set<String> loggedNames = ConcurrentHashMap.newKeySet();

  /**
   * @param buildFilterNames returns the filters of a transaction that has begun; it is called once,
   *     and only if the application's manager overrides {@code doBegin}
   */
  CallerFilters(
      EntityManagerFactory factory,
      Supplier<ApplicationTransactions> transactions,
      Supplier<Collection<String>> buildFilterNames) {
    this.factory = factory;
    this.transactions = transactions;
    this.buildFilterNames = SingletonSupplier.of(buildFilterNames);
    this.definesFilters =
        SingletonSupplier.of(() ->
            factory.unwrap(SessionFactory.class).getDefinedFilterNames().stream()
                .anyMatch(name -> !name.equals(TenantIdBinder.FILTER_NAME)));
  }

  EnabledFilters getEnabled() {
    return definesFilters.get()
            && TransactionSynchronizationManager.getResource(factory)
                instanceof EntityManagerHolder holder
        ? EnabledFilters.copyFrom(holder.getEntityManager())
        : EnabledFilters.NONE;
  }

  /** Returns whether the caller has a filter that builds lack, or have with other arguments. */
  boolean differFromBuilds() {
    EnabledFilters enabled = getEnabled();
    if (enabled.argumentsByFilter().isEmpty()) {
      return false;
    }
    var initial = transactions.get().getInitialFilters().argumentsByFilter();
    for (var filter : enabled.argumentsByFilter().entrySet()) {
      String name = filter.getKey();
      boolean isShared =
          initial.containsKey(name)
              ? filter.getValue().equals(initial.get(name))
              : transactions.get().overridesBegin() && buildFilterNames.get().contains(name);
      if (!isShared) {
        if (loggedNames.add(name)) {
          log.warn(
              "A session that reads a silo has enabled the Hibernate filter '{}', which builds lack"
                  + " or have with other arguments, so its reads are computed from MySQL. To use"
                  + " stored documents, enable the filter in the EntityManager initializer of the"
                  + " JpaTransactionManager, or in the presenter with its argument in the key.",
              name);
        }
        return true;
      }
    }
    return false;
  }
}
