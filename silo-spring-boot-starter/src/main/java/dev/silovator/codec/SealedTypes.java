package dev.silovator.codec;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.springframework.core.ResolvableType;
import org.springframework.util.ClassUtils;

/** Resolves the records and enums that a sealed interface permits. */
final class SealedTypes {
  private SealedTypes() {}

  /**
   * Returns the permitted records and enums of {@code sealedType}, with its type arguments applied,
   * by their discriminator in documents.
   *
   * @throws IllegalArgumentException if it permits another class, or an interface that is not
   *     sealed
   */
  static SortedMap<String, ResolvableType> findSubtypes(ResolvableType sealedType, String path) {
    Map<Class<?>, ResolvableType> subtypes = new HashMap<>();
    collectSubtypes(sealedType, path, subtypes);
    boolean simpleNamesAreUnique =
        subtypes.keySet().stream().map(Class::getSimpleName).distinct().count() == subtypes.size();
    SortedMap<String, ResolvableType> byDiscriminator = new TreeMap<>();
    subtypes.forEach((subclass, subtype) ->
        byDiscriminator.put(
            simpleNamesAreUnique
                ? subclass.getSimpleName()
                : ClassUtils.getShortName(subclass).replace('.', '_'),
            subtype));
    if (byDiscriminator.size() != subtypes.size()) {
      throw new IllegalArgumentException(
          path + " holds " + sealedType + ", which permits two types of one name. Rename one.");
    }
    return byDiscriminator;
  }

  private static void collectSubtypes(
      ResolvableType sealedType, String path, Map<Class<?>, ResolvableType> subtypes) {
    for (Class<?> subclass : sealedType.toClass().getPermittedSubclasses()) {
      if (!hasCompatibleArguments(sealedType, subclass)) {
        continue;
      }
      ResolvableType subtype = applyTypeArguments(sealedType, subclass);
      if (subclass.isRecord() || subclass.isEnum()) {
        subtypes.put(subclass, subtype);
      } else if (subclass.isInterface() && subclass.isSealed()) {
        collectSubtypes(subtype, path, subtypes);
      } else {
        throw new IllegalArgumentException(
            "%s holds the sealed interface %s, which permits %s. Make that a record, an enum or a sealed interface."
                .formatted(path, sealedType.toClass().getSimpleName(), subclass.getSimpleName()));
      }
    }
  }

  /**
   * Returns false if, for example, a subtype of {@code Tree<Long>} is met in a {@code
   * Tree<String>}.
   */
  private static boolean hasCompatibleArguments(ResolvableType sealedType, Class<?> subclass) {
    ResolvableType declared = ResolvableType.forClass(subclass).as(sealedType.toClass());
    return IntStream.range(0, sealedType.getGenerics().length)
        .allMatch(index -> {
          Class<?> expected = sealedType.getGeneric(index).toClass();
          Class<?> actual = declared.getGeneric(index).toClass();
          return expected.isAssignableFrom(actual) || actual.isAssignableFrom(expected);
        });
  }

  private static ResolvableType applyTypeArguments(ResolvableType sealedType, Class<?> subclass) {
    Map<Type, ResolvableType> bindings = new HashMap<>();
    for (Type supertype : subclass.getGenericInterfaces()) {
      bindVariables(supertype, sealedType, bindings);
    }
    return parameterize(
        subclass,
        Arrays.stream(subclass.getTypeParameters())
            .map(variable -> bindings.getOrDefault(variable, ResolvableType.forType(variable)))
            .toArray(ResolvableType[]::new));
  }

  private static void bindVariables(
      Type declared, ResolvableType actual, Map<Type, ResolvableType> bindings) {
    if (declared instanceof TypeVariable<?>) {
      bindings.put(declared, actual);
    } else if (declared instanceof ParameterizedType parameterized
        && parameterized.getRawType().equals(actual.toClass())) {
      Type[] arguments = parameterized.getActualTypeArguments();
      for (int index = 0; index < arguments.length; index++) {
        bindVariables(arguments[index], actual.getGeneric(index), bindings);
      }
    }
  }

  /**
   * Returns {@code rawType} with {@code arguments}. Their type variables are replaced first,
   * because {@link ResolvableType} would resolve them against {@code rawType} instead of their own
   * owner.
   */
  static ResolvableType parameterize(Class<?> rawType, ResolvableType... arguments) {
    return arguments.length == 0
        ? ResolvableType.forClass(rawType)
        : ResolvableType.forClassWithGenerics(
            rawType,
            Arrays.stream(arguments)
                .map(argument -> parameterize(argument.toClass(), argument.getGenerics()))
                .toArray(ResolvableType[]::new));
  }
}
