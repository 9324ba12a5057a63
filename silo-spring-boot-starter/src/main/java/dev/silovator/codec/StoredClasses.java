package dev.silovator.codec;

import static net.bytebuddy.matcher.ElementMatchers.isEquals;
import static net.bytebuddy.matcher.ElementMatchers.isHashCode;
import static net.bytebuddy.matcher.ElementMatchers.isToString;
import static net.bytebuddy.matcher.ElementMatchers.named;
import static net.bytebuddy.matcher.ElementMatchers.takesNoArguments;

import java.lang.annotation.Annotation;
import java.lang.annotation.ElementType;
import java.lang.annotation.Target;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.description.modifier.FieldManifestation;
import net.bytebuddy.description.modifier.Visibility;
import net.bytebuddy.dynamic.DynamicType;
import net.bytebuddy.dynamic.loading.ClassLoadingStrategy;
import net.bytebuddy.dynamic.scaffold.subclass.ConstructorStrategy;
import net.bytebuddy.implementation.EqualsMethod;
import net.bytebuddy.implementation.FieldAccessor;
import net.bytebuddy.implementation.HashCodeMethod;
import net.bytebuddy.implementation.Implementation;
import net.bytebuddy.implementation.MethodCall;
import net.bytebuddy.implementation.ToStringMethod;
import org.springframework.util.ReflectionUtils;

/**
 * Generates the class of a stored presenter: a final field for each abstract method, and value
 * equality. Reading one is a field access, and Jackson writes it as it would a record.
 */
final class StoredClasses {
  private static final Pattern GETTER = Pattern.compile("(get|is)\\p{Lu}.*");
  private static final String SUFFIX = "$Stored";

  /** For each interface, its generated classes by their fields. */
  private static final ClassValue<Map<List<Method>, Class<?>>> CLASSES =
      new ClassValue<>() {
        @Override
        protected Map<List<Method>, Class<?>> computeValue(Class<?> api) {
          return new HashMap<>();
        }
      };

  private StoredClasses() {}

  /** Synchronised because a class loader refuses a second class of one name. */
  static synchronized Class<?> implementing(Class<?> api, List<Method> fields) {
    Map<List<Method>, Class<?>> classes = CLASSES.get(api);
    String name = api.getName() + SUFFIX + (classes.isEmpty() ? "" : classes.size());
    return classes.computeIfAbsent(
        fields,
        _ -> {
          try {
            return generate(api, name, fields);
          } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException("Could not implement " + api.getName(), e);
          }
        });
  }

  static synchronized boolean isStored(Class<?> type) {
    return Arrays.stream(type.getInterfaces())
        .anyMatch(api -> CLASSES.get(api).containsValue(type));
  }

  static boolean isGetter(String methodName) {
    return GETTER.matcher(methodName).matches();
  }

  /** Returns the abstract methods of an interface, by name. */
  static List<Method> fieldsOf(Class<?> api) {
    Map<String, Method> fields = new TreeMap<>();
    for (Method method : api.getMethods()) {
      if (!Modifier.isAbstract(method.getModifiers()) || ReflectionUtils.isObjectMethod(method)) {
        continue;
      }
      String name = api.getSimpleName() + "." + method.getName();
      if (method.getParameterCount() > 0) {
        throw new IllegalArgumentException(
            name
                + " takes parameters, so it cannot be a stored field. Make it a default method, or move the parameters into a record key.");
      }
      fields.merge(
          method.getName(),
          method,
          (a, b) -> a.getReturnType().isAssignableFrom(b.getReturnType()) ? b : a);
    }
    if (fields.isEmpty()) {
      throw new IllegalArgumentException(
          api.getSimpleName() + " has no abstract method, so there is nothing to store.");
    }
    return List.copyOf(fields.values());
  }

  private static Class<?> generate(Class<?> api, String className, List<Method> fields)
      throws ReflectiveOperationException {
    DynamicType.Builder<?> type =
        new ByteBuddy()
            .subclass(Object.class, ConstructorStrategy.Default.NO_CONSTRUCTORS)
            .implement(api)
            .name(className)
            // First, so that a toString among the fields takes precedence.
            .method(isToString())
            .intercept(ToStringMethod.prefixedBy(api.getSimpleName()));
    Implementation.Composable constructor = MethodCall.invoke(Object.class.getConstructor());
    for (int i = 0; i < fields.size(); i++) {
      String name = fields.get(i).getName();
      // Jackson finds getName() by itself, and would write a public field of that name as well.
      // An overridden default method is a property only if it is one in the interface.
      Visibility visibility =
          isGetter(name) || !Modifier.isAbstract(fields.get(i).getModifiers())
              ? Visibility.PRIVATE
              : Visibility.PUBLIC;
      type =
          type.defineField(name, getFieldType(fields.get(i)), visibility, FieldManifestation.FINAL)
              .annotateField(fieldAnnotations(fields.get(i), visibility))
              .method(named(name).and(takesNoArguments()))
              .intercept(FieldAccessor.ofField(name));
      constructor = constructor.andThen(FieldAccessor.ofField(name).setsArgumentAt(i));
    }
    MethodHandles.Lookup lookup = MethodHandles.privateLookupIn(api, MethodHandles.lookup());
    return type.defineConstructor(Visibility.PUBLIC)
        .withParameters(fields.stream().map(Method::getReturnType).toList())
        .intercept(constructor)
        .method(isEquals())
        .intercept(EqualsMethod.isolated())
        .method(isHashCode())
        .intercept(HashCodeMethod.usingDefaultOffset())
        .make()
        .load(api.getClassLoader(), ClassLoadingStrategy.UsingLookup.of(lookup))
        .getLoaded();
  }

  /** Jackson needs the type arguments to write the type ids of a collection's elements. */
  private static Type getFieldType(Method accessor) {
    Type type = accessor.getGenericReturnType();
    return hasTypeVariable(type) ? accessor.getReturnType() : type;
  }

  private static boolean hasTypeVariable(Type type) {
    return switch (type) {
      case Class<?> _ -> false;
      case ParameterizedType parameterized ->
          Arrays.stream(parameterized.getActualTypeArguments())
              .anyMatch(StoredClasses::hasTypeVariable);
      case WildcardType wildcard ->
          wildcard.getLowerBounds().length > 0 || hasTypeVariable(wildcard.getUpperBounds()[0]);
      default -> true;
    };
  }

  /** A method's {@code @JsonIgnore} must hide the public field too, or its value would leak. */
  private static List<Annotation> fieldAnnotations(Method method, Visibility visibility) {
    return Arrays.stream(method.getAnnotations())
        .filter(annotation -> {
          Target target = annotation.annotationType().getAnnotation(Target.class);
          return visibility == Visibility.PUBLIC
              && (target == null || List.of(target.value()).contains(ElementType.FIELD));
        })
        .toList();
  }
}
