package dev.silovator.codec;

import static java.util.Objects.requireNonNull;

import jakarta.persistence.Entity;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.bson.BsonReader;
import org.bson.BsonWriter;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import org.springframework.data.domain.Page;
import org.springframework.data.domain.Slice;
import org.springframework.util.Assert;
import org.springframework.util.ClassUtils;

/** Chooses the codec for each type that a presenter reaches, and describes those types. */
final class ValueCodecs {
  private static final int MOST_TYPES = 500;
  private static final Set<Class<?>> CONTAINERS =
      Set.of(
          List.class,
          Set.class,
          Map.class,
          Collection.class,
          Optional.class,
          Page.class,
          Slice.class);
  private static final Map<Class<?>, ValueCodec> NATIVE =
      Map.of(
          String.class,
              ValueCodec.nullable(
                  (out, value) -> out.writeString((String) value), BsonReader::readString),
          Boolean.class,
              ValueCodec.nullable(
                  (out, value) -> out.writeBoolean((Boolean) value), BsonReader::readBoolean),
          Long.class,
              ValueCodec.nullable(
                  (out, value) -> out.writeInt64((Long) value), BsonReader::readInt64),
          Integer.class,
              ValueCodec.nullable(
                  (out, value) -> out.writeInt32((Integer) value), BsonReader::readInt32),
          Double.class,
              ValueCodec.nullable(
                  (out, value) -> out.writeDouble((Double) value), BsonReader::readDouble),
          Float.class,
              ValueCodec.nullable(
                  (out, value) -> out.writeDouble((Float) value), in -> (float) in.readDouble()));

  private final Map<String, ValueCodec> structs = new HashMap<>();
  private final StringBuilder signature = new StringBuilder();
  private boolean hasKeyedCollection;

  /** Returns whether a type met so far may be a set or a map. */
  boolean hasKeyedCollection() {
    return hasKeyedCollection;
  }

  /** Returns text that changes when the stored form of any type met so far does. */
  String signature() {
    return signature.toString();
  }

  /** The path says where the type was met, for the message if it cannot be stored. */
  ValueCodec of(ResolvableType type, String path) {
    Class<?> raw = ClassUtils.resolvePrimitiveIfNecessary(type.toClass());
    if (raw.isAnnotationPresent(Entity.class)) {
      throw new IllegalArgumentException(
          path
              + " holds the entity "
              + raw.getSimpleName()
              + ", which cannot be stored. Return a record of the values that the view needs.");
    }
    Function<String, Object> parser = Spellings.parserOf(raw);
    if (parser != null || NATIVE.containsKey(raw)) {
      signature.append(
          raw.isEnum()
              ? Arrays.stream(raw.getEnumConstants()).map(Spellings::spell).toList()
              : type.toClass().getSimpleName());
      return NATIVE.containsKey(raw) ? NATIVE.get(raw) : spelt(requireNonNull(parser));
    }
    if (CONTAINERS.contains(raw)) {
      signature.append(raw.getSimpleName()).append('<');
      return createContainerCodec(type, path);
    }
    if (raw.isRecord() || (raw.isInterface() && !raw.getName().startsWith("java."))) {
      return getNamedCodec(type, path);
    }
    throw new IllegalArgumentException(
        path
            + " holds "
            + type
            + ", which cannot be stored. Use a record, List, Set, Map, Collection, Page, Slice, Optional, sealed interface, enum, text, number, UUID or java.time value.");
  }

  /** Returns the codec of the interface that a presenter implements. */
  ValueCodec createPresenterCodec(Class<?> api) {
    Assert.isTrue(
        !api.isSealed(),
        () -> api.getSimpleName() + " is sealed, so a stored presenter cannot implement it.");
    return createCompositeCodec(ResolvableType.forClass(api), api.getSimpleName(), true);
  }

  /** Returns the codec of an interface whose {@code overrides} are stored with its accessors. */
  StructCodec createStructCodec(ResolvableType type, List<Method> overrides) {
    Struct struct = Struct.of(type.toClass(), overrides);
    return new StructCodec(struct, createFieldCodecs(type, struct));
  }

  private ValueCodec createContainerCodec(ResolvableType type, String path) {
    Class<?> raw = type.toClass();
    ResolvableType element = type.getGeneric(0);
    if (raw == Page.class || raw == Slice.class) {
      describe(element, 0);
      ValueCodec stored = of(SealedTypes.parameterize(StoredSlice.class, element), path);
      return ValueCodec.nullable(
          (writer, slice) -> stored.write(writer, StoredSlice.from((Slice<?>) slice, path)),
          reader -> ((StoredSlice<?>) requireNonNull(stored.read(reader))).toSlice());
    }
    ValueCodec elements = of(element, path);
    if (raw == Optional.class) {
      Assert.isTrue(
          element.toClass() != Optional.class,
          () -> path + " holds an Optional of an Optional, which cannot be stored. Use a record.");
      return optional(elements);
    }
    if (raw == List.class) {
      return CollectionCodecs.forList(elements);
    }
    hasKeyedCollection = true;
    if (raw == Map.class) {
      return CollectionCodecs.forMap(elements, of(type.getGeneric(1), path), path);
    }
    return raw == Set.class
        ? CollectionCodecs.forSet(elements, path)
        : CollectionCodecs.forCollection(elements, path);
  }

  private ValueCodec getNamedCodec(ResolvableType type, String path) {
    String name = describe(type, 0);
    ValueCodec known = structs.get(name);
    if (known != null) {
      signature.append(type.toClass().getSimpleName());
      return known;
    }
    Assert.isTrue(
        structs.size() < MOST_TYPES, () -> name + " expands without end, so it cannot be stored.");
    return type.toClass().isSealed()
        ? createSealedCodec(type, path)
        : createCompositeCodec(type, path, false);
  }

  /** Registers the codec before those of its fields, which lets a type contain itself. */
  private ValueCodec createCompositeCodec(ResolvableType type, String path, boolean isPresenter) {
    Struct struct = Struct.of(type.toClass());
    List<ValueCodec> fields = new ArrayList<>();
    StructCodec body = new StructCodec(struct, fields);
    ValueCodec codec;
    if (type.toClass().isRecord()) {
      codec = ValueCodec.nullable(body::write, body::read);
    } else {
      InterfaceCodec implementations = new InterfaceCodec(type, body, path, isPresenter);
      codec = ValueCodec.nullable(implementations::write, implementations::read);
    }
    structs.put(describe(type, 0), codec);
    fields.addAll(createFieldCodecs(type, struct));
    return codec;
  }

  private List<ValueCodec> createFieldCodecs(ResolvableType type, Struct struct) {
    List<ValueCodec> fields = new ArrayList<>();
    signature.append('{');
    for (Method accessor : struct.accessors()) {
      signature.append(' ').append(accessor.getName()).append(':');
      ResolvableType field =
          ResolvableType.forType(
              accessor.getGenericReturnType(), type.as(accessor.getDeclaringClass()));
      fields.add(of(field, type.toClass().getSimpleName() + "." + accessor.getName()));
    }
    signature.append('}');
    return fields;
  }

  private ValueCodec createSealedCodec(ResolvableType type, String path) {
    Map<String, ValueCodec> alternatives = new HashMap<>();
    Map<Class<?>, String> discriminators = new HashMap<>();
    ValueCodec codec =
        ValueCodec.union(
            alternatives,
            value ->
                requireNonNull(
                    discriminators.get(
                        value instanceof Enum<?> constant
                            ? constant.getDeclaringClass()
                            : value.getClass())));
    structs.put(describe(type, 0), codec);
    signature.append('(');
    SealedTypes.findSubtypes(type, path)
        .forEach((discriminator, subtype) -> {
          signature.append('|').append(discriminator).append('=');
          discriminators.put(subtype.toClass(), discriminator);
          alternatives.put(discriminator, of(subtype, path));
        });
    signature.append(')');
    return codec;
  }

  private static String describe(ResolvableType type, int depth) {
    Assert.isTrue(
        depth < 20,
        () -> type.toClass().getSimpleName() + " nests without end, so it cannot be stored.");
    return type.toClass().getName()
        + Arrays.stream(type.getGenerics()).map(generic -> describe(generic, depth + 1)).toList();
  }

  private static ValueCodec spelt(Function<String, Object> parser) {
    return ValueCodec.nullable(
        (out, value) -> out.writeString(Spellings.spell(value)),
        in -> parser.apply(in.readString()));
  }

  private static ValueCodec optional(ValueCodec content) {
    return new ValueCodec() {
      @Override
      public void write(BsonWriter writer, @Nullable Object value) {
        content.write(writer, value == null ? null : ((Optional<?>) value).orElse(null));
      }

      @Override
      public Object read(BsonReader reader) {
        return Optional.ofNullable(content.read(reader));
      }
    };
  }
}
