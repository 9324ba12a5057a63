package dev.silovator.codec;

import dev.silovator.Presenter;
import jakarta.persistence.Entity;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Date;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.springframework.core.ResolvableType;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;
import org.springframework.util.StringUtils;

/** Finds the behavior that an implementation has beyond the abstract methods of its interface. */
final class ImplementationInspector {
  static final Method TO_STRING = ClassUtils.getMethod(Object.class, "toString");

  private final Class<?> api;
  private final Class<?> implementation;

  ImplementationInspector(Class<?> api, Class<?> implementation) {
    this.api = api;
    this.implementation = implementation;
  }

  /**
   * Returns the default methods of the interface that the implementation overrides, by name.
   *
   * @throws IllegalArgumentException if one of them has parameters
   */
  List<Method> findOverriddenDefaults() {
    List<Method> overridden =
        Arrays.stream(api.getMethods())
            .filter(method -> method.isDefault() && !method.isSynthetic() && isOverridden(method))
            .sorted(Comparator.comparing(Method::getName))
            .toList();
    for (Method method : overridden) {
      if (method.getParameterCount() > 0) {
        throw new IllegalArgumentException(
            "%s overrides the default method %s.%s, which has parameters, so its results cannot be stored. Move the logic into the interface, and add accessors for the values that it needs."
                .formatted(implementation.getName(), api.getSimpleName(), method.getName()));
      }
    }
    return overridden;
  }

  /** Returns whether {@code toString} is neither that of {@link Object} nor a generated one. */
  boolean hasCustomToString() {
    // The compiler declares the implicit toString of a record final.
    return isOverridden(TO_STRING)
        && !(implementation.isRecord()
            && Modifier.isFinal(ClassUtils.getMethod(implementation, "toString").getModifiers()));
  }

  /** Throws {@link IllegalArgumentException} if a stored copy would lack or expose a property. */
  void checkProperties(String path) {
    if (implementation.isEnum()) {
      throw createException(path, "would no longer be an enum constant");
    }
    if (Arrays.stream(api.getAnnotations())
        .anyMatch(
            annotation -> annotation.annotationType().getSimpleName().equals("JsonTypeInfo"))) {
      throw createException(path, "would lose its Jackson type id");
    }
    Set<String> extraProperties = findExtraProperties();
    if (!extraProperties.isEmpty()) {
      throw createException(path, "would lose " + String.join(", ", extraProperties));
    }
    for (Method accessor : StoredClasses.fieldsOf(api)) {
      for (AnnotatedElement member : findMembers(accessor.getName())) {
        for (Annotation annotation : member.getAnnotations()) {
          Class<? extends Annotation> type = annotation.annotationType();
          if (type.getName().contains(".jackson.")
              && !annotation.equals(accessor.getAnnotation(type))) {
            throw createException(
                path, "would lose @" + type.getSimpleName() + " on " + accessor.getName());
          }
        }
      }
    }
  }

  private boolean isOverridden(Method method) {
    if (StoredClasses.isStored(implementation) && method.equals(TO_STRING)) {
      return ReflectionUtils.findField(implementation, method.getName()) != null;
    }
    // A JDK proxy, such as a Spring Data projection, redeclares every method only to dispatch it.
    return (Proxy.isProxyClass(implementation) ? streamSubinterfaces() : Stream.of(implementation))
        .map(type ->
            ClassUtils.getMethodIfAvailable(type, method.getName(), method.getParameterTypes()))
        .anyMatch(found -> found != null && !found.getDeclaringClass().isAssignableFrom(api));
  }

  private Stream<Class<?>> streamSubinterfaces() {
    return ClassUtils.getAllInterfacesForClassAsSet(implementation).stream()
        .filter(type -> type != api && api.isAssignableFrom(type));
  }

  private Set<String> findExtraProperties() {
    SortedSet<String> names = new TreeSet<>();
    if (isViewOfModel()) {
      return names;
    }
    streamSubinterfaces()
        .flatMap(type -> Arrays.stream(type.getMethods()))
        .filter(method -> Modifier.isAbstract(method.getModifiers()) && isExtraAccessor(method))
        .forEach(method -> names.add(method.getName()));
    if (!Proxy.isProxyClass(implementation) && !StoredClasses.isStored(implementation)) {
      for (Method method : implementation.getMethods()) {
        boolean isProperty =
            StoredClasses.isGetter(method.getName())
                || ReflectionUtils.findField(implementation, method.getName()) != null;
        if (isProperty && isExtraAccessor(method) && isData(method.getGenericReturnType())) {
          names.add(method.getName());
        }
      }
      for (Field field : implementation.getFields()) {
        if (!Modifier.isStatic(field.getModifiers()) && !isPropertyOfApi(field.getName())) {
          names.add(field.getName());
        }
      }
    }
    return names;
  }

  /** The interface of an entity, a presenter or a record around an entity or bean is its view. */
  private boolean isViewOfModel() {
    return implementation.isAnnotationPresent(Entity.class)
        || implementation.isAnnotationPresent(Presenter.class)
        || (implementation.isRecord()
            && !Arrays.stream(implementation.getRecordComponents())
                .map(RecordComponent::getGenericType)
                .allMatch(ImplementationInspector::isData));
  }

  private boolean isExtraAccessor(Method method) {
    return method.getParameterCount() == 0
        && !Modifier.isStatic(method.getModifiers())
        && !ReflectionUtils.isObjectMethod(method)
        && !isPropertyOfApi(method.getName());
  }

  private boolean isPropertyOfApi(String name) {
    return Arrays.stream(api.getMethods())
        .anyMatch(method -> toPropertyName(method.getName()).equals(toPropertyName(name)));
  }

  private List<AnnotatedElement> findMembers(String accessorName) {
    List<AnnotatedElement> members = new ArrayList<>();
    members.add(ClassUtils.getMethod(implementation, accessorName, new Class<?>[0]));
    Field field = ReflectionUtils.findField(implementation, toPropertyName(accessorName));
    if (field != null) {
      members.add(field);
    }
    return members;
  }

  private static String toPropertyName(String name) {
    return StoredClasses.isGetter(name)
        ? StringUtils.uncapitalize(name.replaceFirst("get|is", ""))
        : name;
  }

  private static boolean isData(Type type) {
    ResolvableType resolved = ResolvableType.forType(type);
    if (type instanceof TypeVariable<?>
        || resolved.isArray()
        || Date.class.isAssignableFrom(resolved.toClass())) {
      return true;
    }
    try {
      new ValueCodecs().of(resolved, "");
      return true;
    } catch (IllegalArgumentException _) {
      return false;
    }
  }

  private IllegalArgumentException createException(String path, String consequence) {
    return new IllegalArgumentException(
        "%s holds a %s. Only the methods of %s are stored, so it %s. Declare the value's own type, make %3$s a sealed interface of records and enums, or declare that member in %3$s."
            .formatted(path, implementation.getName(), api.getSimpleName(), consequence));
  }
}
