package dev.silovator.codec;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ReflectionUtils;

/** A record, or an interface of accessors, seen as named fields from which it can be made again. */
final class Struct {
  private final List<Method> accessors;
  private final List<String> names;
  private final Constructor<?> constructor;

  /** The fields of a record's components; empty for an interface. */
  private final List<Field> componentFields;

  private Struct(List<Method> accessors, Constructor<?> constructor) {
    this.accessors = accessors;
    this.names = accessors.stream().map(Method::getName).toList();
    this.constructor = constructor;
    accessors.forEach(ReflectionUtils::makeAccessible);
    ReflectionUtils.makeAccessible(constructor);
    Class<?> type = constructor.getDeclaringClass();
    this.componentFields =
        type.isRecord()
            ? names.stream()
                .map(name -> requireNonNull(ReflectionUtils.findField(type, name)))
                .toList()
            : List.of();
    componentFields.forEach(ReflectionUtils::makeAccessible);
  }

  static Struct of(Class<?> type) {
    return of(type, List.of());
  }

  /** Returns the struct of an interface whose {@code overrides} are fields too. */
  static Struct of(Class<?> type, List<Method> overrides) {
    List<Method> accessors =
        type.isRecord()
            ? Arrays.stream(type.getRecordComponents()).map(RecordComponent::getAccessor).toList()
            : Stream.concat(StoredClasses.fieldsOf(type).stream(), overrides.stream()).toList();
    Class<?> made = type.isRecord() ? type : StoredClasses.implementing(type, accessors);
    try {
      return new Struct(
          accessors,
          made.getDeclaredConstructor(
              accessors.stream().map(Method::getReturnType).toArray(Class<?>[]::new)));
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException(e);
    }
  }

  List<Method> accessors() {
    return accessors;
  }

  List<String> names() {
    return names;
  }

  List<Class<?>> types() {
    return List.of(constructor.getParameterTypes());
  }

  @Nullable Object get(Object instance, int index) {
    return ReflectionUtils.invokeMethod(accessors.get(index), instance);
  }

  /**
   * Returns the values from which {@link #create} makes an equal instance. Those of a record are
   * its fields, because a custom accessor would otherwise be applied twice.
   *
   * @throws IllegalArgumentException if the record's constructor would change one of them again
   */
  @Nullable Object[] getState(Object instance) {
    @Nullable Object[] values = new Object[names.size()];
    if (componentFields.isEmpty()) {
      Arrays.setAll(values, index -> get(instance, index));
      return values;
    }
    Arrays.setAll(values, index -> ReflectionUtils.getField(componentFields.get(index), instance));
    Object copy = create(values);
    for (int index = 0; index < values.length; index++) {
      Field field = componentFields.get(index);
      Object copied = ReflectionUtils.getField(field, copy);
      if (!Objects.equals(values[index], copied) && !hasSameElements(values[index], copied)) {
        throw new IllegalArgumentException(
            "The constructor of %s changes %s each time it runs, and it runs again when a document is read. Move that conversion into a static factory method."
                .formatted(instance.getClass().getName(), field.getName()));
      }
    }
    return values;
  }

  /** A {@link Collection} that is neither a list nor a set has no value equality. */
  private static boolean hasSameElements(@Nullable Object original, @Nullable Object copy) {
    return original instanceof Collection<?> expected
        && copy instanceof Collection<?> actual
        && Arrays.equals(expected.toArray(), actual.toArray());
  }

  Object create(@Nullable Object[] values) {
    try {
      return constructor.newInstance(values);
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException(constructor.getName() + " refused its stored values", e);
    }
  }
}
