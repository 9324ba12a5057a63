package dev.silovator.codec;

import static dev.silovator.codec.ImplementationInspector.TO_STRING;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.bson.BsonReader;
import org.bson.BsonWriter;
import org.hibernate.Hibernate;
import org.springframework.core.ResolvableType;
import org.springframework.util.ClassUtils;

/**
 * Writes any implementation of an interface of accessors. If it overrides default methods or {@code
 * toString}, their results are stored too, and the document's first field lists their names.
 */
final class InterfaceCodec {
  /** The output of {@link Object#toString}, which differs from one build to the next. */
  private static final Pattern IDENTITY_HASH =
      Pattern.compile("\\p{Lu}[\\w$/]*@[0-9a-f]{4,8}(?![\\w.])");

  private final ResolvableType type;
  private final StructCodec accessorCodec;
  private final String path;
  private final boolean isPresenter;
  private final Map<Class<?>, List<String>> overridesByClass = new ConcurrentHashMap<>();
  private final Map<List<String>, StructCodec> codecsByOverrides = new ConcurrentHashMap<>();

  /**
   * @param isPresenter whether the values are presenters, whose other members are only their inputs
   */
  InterfaceCodec(ResolvableType type, StructCodec accessorCodec, String path, boolean isPresenter) {
    this.type = type;
    this.accessorCodec = accessorCodec;
    this.path = path;
    this.isPresenter = isPresenter;
  }

  void write(BsonWriter writer, Object valueOrProxy) {
    Object value = Hibernate.unproxy(valueOrProxy);
    List<String> overrides =
        overridesByClass.computeIfAbsent(value.getClass(), _ -> inspect(value));
    if (overrides.contains(TO_STRING.getName()) && !hasReproducibleString(value)) {
      overrides = overrides.stream().filter(name -> !name.equals(TO_STRING.getName())).toList();
    }
    if (overrides.isEmpty()) {
      accessorCodec.write(writer, value);
      return;
    }
    writer.writeStartDocument();
    writer.writeString(StructCodec.OVERRIDES_FIELD, String.join(",", overrides));
    getCodec(overrides).writeFields(writer, value);
    writer.writeEndDocument();
  }

  Object read(BsonReader reader) {
    reader.readStartDocument();
    return accessorCodec.readFields(reader, names -> getCodec(List.of(names.split(","))));
  }

  private List<String> inspect(Object value) {
    ImplementationInspector inspector =
        new ImplementationInspector(
            type.toClass(),
            value instanceof Enum<?> constant
                ? constant.getDeclaringClass()
                : ClassUtils.getUserClass(value));
    if (!isPresenter) {
      inspector.checkProperties(path);
    }
    List<String> names = new ArrayList<>();
    inspector.findOverriddenDefaults().forEach(method -> names.add(method.getName()));
    if (inspector.hasCustomToString()) {
      names.add(TO_STRING.getName());
    }
    return List.copyOf(new TreeSet<>(names));
  }

  private StructCodec getCodec(List<String> overrides) {
    return codecsByOverrides.computeIfAbsent(
        overrides,
        _ ->
            new ValueCodecs()
                .createStructCodec(type, overrides.stream().map(this::findMethod).toList()));
  }

  private Method findMethod(String name) {
    if (name.equals(TO_STRING.getName())) {
      return TO_STRING;
    }
    Method method = ClassUtils.getMethodIfAvailable(type.toClass(), name, new Class<?>[0]);
    if (method == null || !method.isDefault()) {
      throw new IllegalArgumentException(type + " has no default method " + name);
    }
    return method;
  }

  /** A generated debugging string may print object identities, or recurse between two entities. */
  private static boolean hasReproducibleString(Object value) {
    try {
      String text = value.toString();
      return text != null && !IDENTITY_HASH.matcher(text).find();
    } catch (StackOverflowError _) {
      return false;
    }
  }
}
