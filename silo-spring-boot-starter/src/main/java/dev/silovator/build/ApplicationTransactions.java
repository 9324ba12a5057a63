package dev.silovator.build;

import static java.util.Objects.requireNonNull;

import jakarta.persistence.EntityManager;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.orm.jpa.JpaTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.util.ReflectionUtils;

/**
 * The application's own {@link JpaTransactionManager}, so that builds get its {@code EntityManager}
 * set-up, whether that is an initializer, JPA properties or an overridden method.
 */
final class ApplicationTransactions {
  private static final String INITIALIZER_FIELD = "entityManagerInitializer";
  private static final Method CREATE_ENTITY_MANAGER =
      requireNonNull(
          ReflectionUtils.findMethod(
              JpaTransactionManager.class, "createEntityManagerForTransaction"));

  /** Replaces the manager's default timeout, because a snapshot spans many builds. */
  private static final int TIMEOUT_SECONDS = (int) Duration.ofDays(1).toSeconds();

  private final JpaTransactionManager manager;
  private final TransactionTemplate template;
  private final boolean overridesBegin;

  ApplicationTransactions(JpaTransactionManager manager) {
    this.manager = manager;
    this.template = new TransactionTemplate(manager);
    template.setReadOnly(true);
    template.setPropagationBehavior(TransactionDefinition.PROPAGATION_REQUIRES_NEW);
    if (manager.getDefaultTimeout() != TransactionDefinition.TIMEOUT_DEFAULT) {
      template.setTimeout(TIMEOUT_SECONDS);
    }
    Method begin =
        ReflectionUtils.findMethod(
            manager.getClass(), "doBegin", Object.class, TransactionDefinition.class);
    this.overridesBegin = requireNonNull(begin).getDeclaringClass() != JpaTransactionManager.class;
    ReflectionUtils.makeAccessible(CREATE_ENTITY_MANAGER);
  }

  /** Calls {@code task} in a new read-only transaction. */
  <T> T callInNewTransaction(Supplier<T> task) {
    return requireNonNull(template.execute(_ -> task.get()));
  }

  /** Returns whether the manager may enable more than {@link #getInitialFilters} as it begins. */
  boolean overridesBegin() {
    return overridesBegin;
  }

  /** Returns the filters of a new {@code EntityManager} whose transaction has not begun. */
  EnabledFilters getInitialFilters() {
    try (EntityManager prototype = createEntityManager()) {
      return EnabledFilters.copyFrom(prototype);
    }
  }

  /**
   * Gives {@code target} the properties and filters of a new transaction, without beginning one.
   */
  void initialize(EntityManager target) {
    try (EntityManager prototype = createEntityManager()) {
      Map<String, Object> defaults = target.getProperties();
      prototype
          .getProperties()
          .forEach((name, value) -> {
            if (!Objects.equals(value, defaults.get(name))) {
              target.setProperty(name, value);
            }
          });
      EnabledFilters.copyFrom(prototype).applyTo(target);
    }
  }

  /** Returns the initializers of the manager and of its factory bean. Neither has a getter. */
  List<Object> getInitializers() {
    List<Object> owners = new ArrayList<>(List.of(manager));
    Object factory = requireNonNull(manager.getEntityManagerFactory());
    if (Proxy.isProxyClass(factory.getClass())) {
      DirectFieldAccessor handler = new DirectFieldAccessor(Proxy.getInvocationHandler(factory));
      if (handler.isReadableProperty("entityManagerFactoryBean")) {
        owners.add(requireNonNull(handler.getPropertyValue("entityManagerFactoryBean")));
      }
    }
    return owners.stream()
        .map(owner -> new DirectFieldAccessor(owner).getPropertyValue(INITIALIZER_FIELD))
        .filter(Objects::nonNull)
        .toList();
  }

  private EntityManager createEntityManager() {
    return (EntityManager)
        requireNonNull(ReflectionUtils.invokeMethod(CREATE_ENTITY_MANAGER, manager));
  }
}
