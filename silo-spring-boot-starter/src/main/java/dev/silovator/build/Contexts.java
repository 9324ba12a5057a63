package dev.silovator.build;

import dev.silovator.cache.CacheBypass;
import jakarta.persistence.CacheRetrieveMode;
import jakarta.persistence.CacheStoreMode;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import java.util.List;
import java.util.function.Supplier;
import org.hibernate.FlushMode;
import org.hibernate.Session;
import org.hibernate.engine.spi.SessionImplementor;
import org.hibernate.resource.jdbc.spi.LogicalConnectionImplementor;
import org.jspecify.annotations.Nullable;
import org.springframework.orm.jpa.EntityManagerFactoryUtils;
import org.springframework.orm.jpa.EntityManagerHolder;
import org.springframework.orm.jpa.JpaTransactionManager;
import org.springframework.orm.jpa.SharedEntityManagerCreator;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.util.function.SingletonSupplier;

/**
 * The persistence contexts in which presenters run. Each is new, has the application's set-up, and
 * bypasses its caches.
 */
public final class Contexts {
  private static final ScopedValue<EnabledFilters> INITIAL_FILTERS = ScopedValue.newInstance();

  private final EntityManagerFactory factory;
  private final EntityManager entities;
  private final Supplier<ApplicationTransactions> transactions;
  private final CallerFilters callerFilters;

  /**
   * @param transactionManager returns the application's manager for {@code factory}; it is called
   *     on first use
   */
  public Contexts(
      EntityManagerFactory factory, Supplier<JpaTransactionManager> transactionManager) {
    this.factory = factory;
    this.entities = SharedEntityManagerCreator.createSharedEntityManager(factory);
    this.transactions =
        SingletonSupplier.of(() -> new ApplicationTransactions(transactionManager.get()));
    this.callerFilters =
        new CallerFilters(
            factory,
            transactions,
            () -> callOutsideViewContext(() -> EnabledFilters.getNames(entities)));
  }

  /** Returns the {@code Consumer<EntityManager>} initializers that the application has set. */
  public List<Object> getApplicationInitializers() {
    return transactions.get().getInitializers();
  }

  /** Returns whether a query may hide a row that {@code find} returns, since that skips filters. */
  static boolean hasEnabledFilters(EntityManager entityManager) {
    return !EnabledFilters.getNames(entityManager).isEmpty();
  }

  EntityManagerFactory getEntityManagerFactory() {
    return factory;
  }

  /** Returns what stands for the thread's current context. */
  EntityManager entities() {
    return entities;
  }

  /** Returns whether the caller's session sees other data than a build would. */
  boolean isCallerSessionDistinct() {
    return hasUnflushedChanges() || callerFilters.differFromBuilds();
  }

  private boolean hasUnflushedChanges() {
    EntityManagerHolder callers =
        TransactionSynchronizationManager.isActualTransactionActive()
                && !TransactionSynchronizationManager.isCurrentTransactionReadOnly()
            ? joined()
            : null;
    return callers != null && callers.getEntityManager().unwrap(Session.class).isDirty();
  }

  /** Runs work in a read-only transaction, on a thread that has none. */
  <T> T inTransaction(Supplier<T> work) {
    return CacheBypass.callWithoutCaches(() ->
        callInNewContext(() ->
            ScopedValue.where(INITIAL_FILTERS, EnabledFilters.copyFrom(entities)).call(work::get)));
  }

  /**
   * Restores the context of {@link #inTransaction} to its initial state, so that a document depends
   * neither on the entities that the previous one loaded nor on the filters that it enabled.
   */
  void resetContext() {
    entities.clear();
    INITIAL_FILTERS.get().applyTo(entities);
  }

  /** Runs part of a build with an empty context, on the same snapshot and with the same filters. */
  <T> T apart(Supplier<T> work) {
    EnabledFilters filters = EnabledFilters.copyFrom(entities);
    return callInNewContext(() -> {
      filters.applyTo(entities);
      return work.get();
    });
  }

  /** Runs work with the caller's uncommitted writes, and its filters as well as those of builds. */
  <T> T asCaller(Supplier<T> work) {
    EnabledFilters filters = callerFilters.getEnabled();
    return callInCallerTransaction(() -> {
      filters.addTo(entities);
      return work.get();
    });
  }

  /** Uses the caller's transaction, if any, but not its entities: its SQL may be newer. */
  private <T> T callInCallerTransaction(Supplier<T> work) {
    if (!TransactionSynchronizationManager.isActualTransactionActive()) {
      return callOutsideViewContext(work);
    }
    EntityManagerHolder callers = joined();
    if (callers == null) {
      return callInForeignTransaction(work);
    }
    if (hasUnflushedChanges()) {
      entities.flush();
    }
    try (Session fresh =
        callers
            .getEntityManager()
            .unwrap(Session.class)
            .sessionWithOptions()
            .connection()
            .openSession()) {
      // The session has inherited the caller's tenant identifier.
      transactions.get().initialize(fresh);
      fresh.setHibernateFlushMode(FlushMode.MANUAL);
      bypassSharedCaches(fresh);
      rebind(new Joined(fresh));
      try {
        return CacheBypass.callWithoutCaches(work);
      } finally {
        rebind(callers);
      }
    }
  }

  private <T> T callInNewContext(Supplier<T> work) {
    return transactions
        .get()
        .callInNewTransaction(() -> {
          bypassSharedCaches(entities);
          return work.get();
        });
  }

  /** The manager would reuse the context of open-in-view, with its entities and without set-up. */
  private <T> T callOutsideViewContext(Supplier<T> work) {
    if (!(TransactionSynchronizationManager.getResource(factory)
            instanceof EntityManagerHolder view)
        || view.isSynchronizedWithTransaction()) {
      return inTransaction(work);
    }
    TransactionSynchronizationManager.unbindResource(factory);
    try {
      releaseIdleConnection(view.getEntityManager());
      return inTransaction(work);
    } finally {
      TransactionSynchronizationManager.bindResource(factory, view);
    }
  }

  /** Requests that each held one connection and waited for another could exhaust the pool. */
  private static void releaseIdleConnection(EntityManager entityManager) {
    LogicalConnectionImplementor connection =
        entityManager.unwrap(SessionImplementor.class).getJdbcCoordinator().getLogicalConnection();
    if (!entityManager.isJoinedToTransaction()
        && !connection.getResourceRegistry().hasRegisteredResources()) {
      connection.manualDisconnect();
    }
  }

  /**
   * Another manager, such as a JDBC one, has begun the transaction, so nothing set up its context.
   */
  private <T> T callInForeignTransaction(Supplier<T> work) {
    EntityManager current = EntityManagerFactoryUtils.getTransactionalEntityManager(factory);
    if (current == null) {
      // The transaction has completed, and its callbacks are running.
      return inTransaction(work);
    }
    EnabledFilters previous = EnabledFilters.copyFrom(current);
    transactions.get().initialize(current);
    try {
      return CacheBypass.callWithoutCaches(work);
    } finally {
      previous.applyTo(current);
    }
  }

  private @Nullable EntityManagerHolder joined() {
    return TransactionSynchronizationManager.getResource(factory)
                instanceof EntityManagerHolder holder
            && holder.getEntityManager().isJoinedToTransaction()
        ? holder
        : null;
  }

  private void rebind(EntityManagerHolder holder) {
    TransactionSynchronizationManager.unbindResource(factory);
    TransactionSynchronizationManager.bindResource(factory, holder);
  }

  /** Saves Hibernate the work of preparing cache entries that {@link CacheBypass} would discard. */
  private static void bypassSharedCaches(EntityManager fresh) {
    // As properties, because find() goes by those and not by the session's mode.
    fresh.setProperty("jakarta.persistence.cache.retrieveMode", CacheRetrieveMode.BYPASS);
    fresh.setProperty("jakarta.persistence.cache.storeMode", CacheStoreMode.BYPASS);
  }

  /** Makes repositories join the caller's transaction, where they would begin and commit one. */
  private static final class Joined extends EntityManagerHolder {
    Joined(EntityManager entities) {
      super(entities);
      setSynchronizedWithTransaction(true);
      setTransactionActive(true);
    }
  }
}
