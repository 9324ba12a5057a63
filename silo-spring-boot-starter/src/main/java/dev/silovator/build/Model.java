package dev.silovator.build;

import static java.util.Objects.requireNonNull;

import dev.silovator.Key;
import dev.silovator.NoSuchRootException;
import dev.silovator.SiloBatch;
import dev.silovator.SiloTime;
import dev.silovator.definition.Definition;
import dev.silovator.definition.Definitions;
import dev.silovator.definition.Root;
import dev.silovator.scan.PresenterInputs;
import dev.silovator.settings.SiloProperties;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import java.lang.reflect.Parameter;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.bson.RawBsonDocument;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.BeansException;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.AutowireCapableBeanFactory;
import org.springframework.beans.factory.config.DependencyDescriptor;
import org.springframework.core.MethodParameter;
import org.springframework.util.Assert;
import org.springframework.util.ReflectionUtils;

/** Computes presenters from the JPA model, in whatever transaction the thread has. */
public final class Model implements SmartInitializingSingleton {
  private static final int MOST_NESTED = 16;

  private final Definitions definitions;
  private final AutowireCapableBeanFactory beans;
  private final EntityManagerFactory factory;
  private final Contexts contexts;
  private final Snapshots snapshots;
  private final @Nullable PresenterInputs inputs;
  private final Clock clock;
  private final Duration maxStaleness;

  private final Map<Definition, Recipe> recipes = new ConcurrentHashMap<>();

  private interface Argument {
    @Nullable Object of(Given given);
  }

  private record BeanArgument(@Nullable Object bean) implements Argument {
    @Override
    public @Nullable Object of(Given given) {
      return bean;
    }
  }

  private record Given(Object key, @Nullable Object root, SiloTime time, SiloBatch<Object> batch) {}

  private record Recipe(@Nullable Roots roots, boolean takesRoot, List<Argument> arguments) {}

  /** {@code inputs} is null if silos are disabled. */
  public Model(
      Definitions definitions,
      AutowireCapableBeanFactory beans,
      Contexts contexts,
      Snapshots snapshots,
      @Nullable PresenterInputs inputs,
      Clock clock,
      SiloProperties settings) {
    this.definitions = definitions;
    this.beans = beans;
    this.factory = contexts.getEntityManagerFactory();
    this.contexts = contexts;
    this.snapshots = snapshots;
    this.inputs = inputs;
    this.clock = Snapshots.untracked(clock);
    this.maxStaleness = settings.maxStaleness();
  }

  /**
   * Fails the start if a presenter's beans or root query cannot be resolved, or an input is
   * untracked.
   */
  @Override
  public void afterSingletonsInstantiated() {
    for (Definition definition : definitions.all()) {
      try {
        Roots roots = recipe(definition).roots();
        if (roots != null) {
          roots.validate(factory);
        }
      } catch (IllegalArgumentException | BeansException e) {
        throw Definition.mistake(definition.type(), e);
      }
    }
    if (inputs != null) {
      inputs.scan(this::listInjectedBeans);
    }
  }

  public EntityManagerFactory factory() {
    return factory;
  }

  /** Returns the application's clock; reading it here records nothing. */
  public Clock clock() {
    return clock;
  }

  /** Returns whether the thread's session has unflushed changes, or a filter that builds lack. */
  public boolean isCallerSessionDistinct() {
    return contexts.isCallerSessionDistinct();
  }

  /**
   * Computes a presenter on this thread and stores nothing. Inside a build, what it reads becomes a
   * dependency of the outer document.
   */
  public Optional<Object> inline(Definition definition, Object key) {
    Snapshot snapshot = snapshots.current();
    Recording recording = snapshot == null ? null : snapshot.recording();
    Optional<RawBsonDocument> fields =
        recording != null
            ? Optional.ofNullable(nested(definition, key, recording))
            : contexts.asCaller(() ->
                Optional.ofNullable(compute(definition, key, newTimeFrame(), Batch.alone(key))));
    return fields.map(definition.codec()::decode);
  }

  /** Returns the values of a presenter, or null if there is no root. */
  @Nullable RawBsonDocument compute(
      Definition definition, Object key, TimeFrame time, SiloBatch<Object> batch) {
    Instant startTime = Instant.now();
    Recipe recipe = recipe(definition);
    Object root = null;
    if (recipe.roots() != null) {
      Object value =
          key.getClass() == requireNonNull(definition.root()).keyType()
                  || !key.getClass().isRecord()
              ? key
              : definition.keys().part(key, 0);
      if (value == null) {
        return null;
      }
      root = recipe.takesRoot() ? recipe.roots().load(value) : null;
      if (recipe.takesRoot() ? root == null : !exists(recipe.roots(), key, value, batch)) {
        return null;
      }
    }
    if (inputs != null) {
      time.readSystemClock(inputs.getFindings(definition), startTime);
    }
    Given given = new Given(key, root, time, batch);
    @Nullable Object[] arguments = new Object[recipe.arguments().size()];
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = recipe.arguments().get(i).of(given);
    }
    try {
      return definition.codec().encode(instantiate(definition, arguments));
    } catch (NoSuchRootException e) {
      return null;
    }
  }

  Contexts contexts() {
    return contexts;
  }

  TimeFrame newTimeFrame() {
    return new TimeFrame(clock, maxStaleness);
  }

  Roots roots(Definition definition) {
    return requireNonNull(recipe(definition).roots());
  }

  private @Nullable RawBsonDocument nested(Definition definition, Object key, Recording recording) {
    if (recording.depth == MOST_NESTED) {
      throw new IllegalStateException(
          "Presenters read each other "
              + MOST_NESTED
              + " deep at "
              + definition.name()
              + "/"
              + key
              + "; break the cycle by reading the model.");
    }
    TimeFrame outer = recording.time;
    UnaryOperator<Instant> refresh = definition.timing().refresh();
    if (refresh != null) {
      outer.nest().changesAt(refresh.apply(clock.instant()));
    }
    recording.time = outer.nest();
    recording.depth++;
    try {
      return compute(definition, key, recording.time, Batch.alone(key));
    } finally {
      recording.time = outer;
      recording.depth--;
    }
  }

  /** For many keys at once, where Java's equality is MySQL's. */
  private static boolean exists(Roots roots, Object key, Object value, SiloBatch<Object> batch) {
    if (!(key instanceof Long || key instanceof Integer || key instanceof UUID)) {
      return roots.exists(value);
    }
    return batch
        .load(
            roots,
            keys ->
                keys.size() == 1
                    ? (roots.exists(key) ? Map.of(key, true) : Map.<Object, Boolean>of())
                    : roots.among(keys).stream()
                        .collect(Collectors.toMap(found -> found, found -> true)))
        .isPresent();
  }

  private static Object instantiate(Definition definition, @Nullable Object[] arguments) {
    try {
      return definition.constructor().newInstance(arguments);
    } catch (ReflectiveOperationException e) {
      ReflectionUtils.handleReflectionException(e);
      throw new IllegalStateException(e);
    }
  }

  private List<@Nullable Object> listInjectedBeans(Definition definition) {
    List<@Nullable Object> injected = new ArrayList<>();
    for (Argument argument : recipe(definition).arguments()) {
      injected.add(argument instanceof BeanArgument constant ? constant.bean() : null);
    }
    return injected;
  }

  private Recipe recipe(Definition definition) {
    Recipe recipe = recipes.get(definition);
    if (recipe == null) {
      // Outside the map's lock, because resolving a bean may build another presenter.
      Root root = definition.root();
      ReflectionUtils.makeAccessible(definition.constructor());
      List<Parameter> parameters = List.of(definition.constructor().getParameters());
      recipe =
          new Recipe(
              root == null ? null : new Roots(root, contexts.entities()),
              root != null
                  && parameters.stream()
                      .anyMatch(parameter -> parameter.getType() == root.entity()),
              parameters.stream().map(parameter -> argument(parameter, root)).toList());
      recipes.put(definition, recipe);
    }
    return recipe;
  }

  private Argument argument(Parameter parameter, @Nullable Root declared) {
    Class<?> type = parameter.getType();
    if (parameter.isAnnotationPresent(Key.class)) {
      return Given::key;
    }
    if (declared != null && type == declared.entity()) {
      return Given::root;
    }
    if (type == SiloTime.class) {
      return Given::time;
    }
    if (type == SiloBatch.class) {
      return Given::batch;
    }
    Object bean;
    if (type == Clock.class) {
      bean = snapshots.track(clock);
    } else if (type == EntityManager.class) {
      bean = contexts.entities();
    } else {
      Assert.isTrue(
          !type.isAnnotationPresent(Entity.class),
          "it takes a " + type.getSimpleName() + "; name that entity as the root with of.");
      bean =
          beans.resolveDependency(
              new DependencyDescriptor(MethodParameter.forParameter(parameter), true), null);
    }
    return new BeanArgument(bean);
  }
}
