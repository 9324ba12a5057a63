package dev.silovator.scan;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.aop.framework.autoproxy.AutoProxyUtils;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.core.ResolvableType;
import org.springframework.data.repository.Repository;
import org.springframework.util.ClassUtils;
import org.springframework.util.StringUtils;

/** Looks up the application's beans by type and by identity. It creates no lazy bean. */
final class BeanIndex {
  /** Scopes in which every caller gets an equivalent instance. */
  private static final Set<String> SHARED_SCOPES =
      Set.of("", "singleton", "prototype", "application", "refresh");

  private final ConfigurableListableBeanFactory factory;
  private final Map<String, Class<?>> typesByName = new LinkedHashMap<>();
  private final IdentityHashMap<Object, String> namesByInstance = new IdentityHashMap<>();
  private final Map<Class<?>, List<String>> namesByType = new HashMap<>();

  BeanIndex(ConfigurableListableBeanFactory factory) {
    this.factory = factory;
    factory
        .getBeanNamesIterator()
        .forEachRemaining(name -> {
          if (factory.containsBeanDefinition(name)
              && factory.getBeanDefinition(name).isAbstract()) {
            return;
          }
          Class<?> type = factory.getType(name, false);
          if (type != null) {
            typesByName.put(name, type);
          }
          Object singleton = factory.getSingleton(name);
          while (singleton != null) {
            namesByInstance.put(singleton, name);
            singleton = AopProxyUtils.getSingletonTarget(singleton);
          }
        });
  }

  List<String> findNames(Class<?> type) {
    return namesByType.computeIfAbsent(
        type,
        _ -> {
          List<String> names = new ArrayList<>();
          typesByName.forEach((name, beanType) -> {
            if (type.isAssignableFrom(beanType)) {
              names.add(name);
            }
          });
          return names;
        });
  }

  /** Returns the beans that implement methods of a Spring Data repository or fragment. */
  List<String> findFragmentNames(Class<?> repositoryType) {
    List<String> names = new ArrayList<>(findNames(repositoryType));
    names.removeIf(
        name -> Repository.class.isAssignableFrom(Objects.requireNonNull(typesByName.get(name))));
    String conventionalName =
        StringUtils.uncapitalizeAsProperty(ClassUtils.getShortName(repositoryType)) + "Impl";
    if (typesByName.containsKey(conventionalName) && !names.contains(conventionalName)) {
      names.add(conventionalName);
    }
    return names;
  }

  /** Returns the beans of a generic type, such as one {@code Silo<K, P>}. */
  List<Object> findBeans(ResolvableType type) {
    return factory.getBeanProvider(type).stream().toList();
  }

  List<Class<?>> findTargetClasses(Class<?> type) {
    return findNames(type).stream().map(this::getTargetClass).toList();
  }

  /** Returns the class behind the bean's proxies. */
  Class<?> getTargetClass(String name) {
    Class<?> target = AutoProxyUtils.determineTargetClass(factory, name);
    return ClassUtils.getUserClass(
        target != null ? target : Objects.requireNonNull(typesByName.get(name)));
  }

  /** Returns the bean if it is an initialized singleton, and otherwise an instance of its class. */
  Value getValue(String name) {
    return factory.containsSingleton(name)
        ? new Value.Instance(factory.getBean(name), null)
        : new Value.Declared(getTargetClass(name));
  }

  /** Returns the bean's scope if its instance depends on the caller, as a request's does. */
  @Nullable String findCallerScope(String name) {
    String scope =
        factory.containsBeanDefinition(name)
            ? factory.getMergedBeanDefinition(name).getScope()
            : null;
    return scope == null || SHARED_SCOPES.contains(scope) ? null : scope;
  }

  /** Returns the target of {@code value} if it is a proxy of a singleton. */
  Value unwrap(Value value) {
    Object target =
        value instanceof Value.Instance instance
            ? AopProxyUtils.getSingletonTarget(instance.object())
            : null;
    return target == null ? value : unwrap(new Value.Instance(target, null));
  }

  boolean isBean(Object object) {
    return namesByInstance.containsKey(object);
  }

  /** Returns the beans into which {@code bean} is injected. */
  List<Value> findDependents(Object bean) {
    String name = namesByInstance.get(bean);
    return name == null
        ? List.of()
        : List.of(factory.getDependentBeans(name)).stream()
            .filter(typesByName::containsKey)
            .map(this::getValue)
            .toList();
  }

  /** Returns the {@code @Bean} method that created {@code bean}, or null. */
  @Nullable Method findFactoryMethod(Object bean) {
    String name = namesByInstance.get(bean);
    return name != null
            && factory.containsBeanDefinition(name)
            && factory.getMergedBeanDefinition(name) instanceof RootBeanDefinition definition
        ? definition.getResolvedFactoryMethod()
        : null;
  }
}
