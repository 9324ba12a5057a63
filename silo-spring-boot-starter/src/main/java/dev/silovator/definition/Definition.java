package dev.silovator.definition;

import static java.util.Objects.requireNonNull;

import dev.silovator.Key;
import dev.silovator.NoKey;
import dev.silovator.Presenter;
import dev.silovator.codec.KeyCodec;
import dev.silovator.codec.PresenterCodec;
import dev.silovator.schema.Hashes;
import dev.silovator.settings.Misconfigured;
import java.io.Serializable;
import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;
import org.springframework.util.ClassUtils;

/** One silo, as its {@link Presenter} class declares it. */
public final class Definition {
  private final Class<?> type;
  private final Presenter annotation;
  private final Class<?> api;
  private final Constructor<?> constructor;
  private final @Nullable Root root;
  private final KeyCodec keys;
  private final PresenterCodec codec;
  private final Timing timing;
  private final String version;
  private final boolean multiTenant;

  private Definition(Class<?> type, boolean multiTenant) {
    this.multiTenant = multiTenant;
    this.type = type;
    this.annotation = requireNonNull(type.getAnnotation(Presenter.class));
    Assert.isTrue(
        name().matches("[A-Za-z][A-Za-z0-9_-]{0,63}"),
        "the collection is '" + name() + "'; use up to 64 letters, digits, - or _.");
    List<Class<?>> interfaces =
        Arrays.stream(type.getInterfaces()).filter(each -> each != Serializable.class).toList();
    Assert.isTrue(
        interfaces.size() == 1,
        "it implements "
            + interfaces.size()
            + " interfaces; implement exactly the one that views read.");
    this.api = interfaces.get(0);
    List<Constructor<?>> constructors =
        Arrays.stream(type.getDeclaredConstructors()).filter(each -> !each.isSynthetic()).toList();
    Assert.isTrue(
        constructors.size() == 1 && !Modifier.isAbstract(type.getModifiers()),
        "make it a concrete class or record with one constructor.");
    this.constructor = constructors.get(0);
    this.root = Root.of(annotation);
    this.keys = new KeyCodec(keyType(constructor, root), multiTenant);
    this.codec = new PresenterCodec(api, type);
    this.timing = Timing.of(annotation);
    String identity =
        String.join(
            "\n",
            codec.signature(),
            keys.getSignature(),
            annotation.of().getSimpleName(),
            annotation.by(),
            annotation.where(),
            annotation.version()
                + annotation.refresh()
                + String.join(",", annotation.tables())
                + (annotation.onDemand() ? " on demand" : ""));
    this.version = HexFormat.of().toHexDigits((int) Hashes.of(identity));
  }

  /** Throws {@link IllegalArgumentException}, with the fix, if the class is no valid presenter. */
  public static Definition of(Class<?> type) {
    return of(type, false);
  }

  static Definition of(Class<?> type, boolean multiTenant) {
    try {
      return new Definition(type, multiTenant);
    } catch (IllegalArgumentException e) {
      throw mistake(type, e);
    }
  }

  /** Returns the failure to throw at start for a mistake found in a presenter class. */
  public static IllegalArgumentException mistake(Class<?> type, RuntimeException cause) {
    return new Misconfigured(
        "The presenter " + type.getName() + " is not valid: " + cause.getMessage(), cause);
  }

  private static Class<?> keyType(Constructor<?> constructor, @Nullable Root root) {
    List<Class<?>> marked =
        Arrays.stream(constructor.getParameters())
            .filter(parameter -> parameter.isAnnotationPresent(Key.class))
            .<Class<?>>map(parameter -> ClassUtils.resolvePrimitiveIfNecessary(parameter.getType()))
            .toList();
    Assert.isTrue(marked.size() <= 1, "it has several @Key parameters; put them in one record.");
    if (marked.isEmpty()) {
      return root == null ? NoKey.class : root.keyType();
    }
    Class<?> key = marked.get(0);
    if (root != null && key != root.keyType()) {
      RecordComponent[] parts = key.isRecord() ? key.getRecordComponents() : new RecordComponent[0];
      Assert.isTrue(
          parts.length > 0
              && ClassUtils.resolvePrimitiveIfNecessary(parts[0].getType()) == root.keyType(),
          "its @Key is "
              + key.getSimpleName()
              + "; use "
              + root.keyType().getSimpleName()
              + ", or a record that starts with one.");
    }
    return key;
  }

  public String name() {
    return annotation.collection();
  }

  /**
   * Returns the hash of the stored types, the declared number, and what decides when a document
   * changes.
   */
  public String version() {
    return version;
  }

  /** Returns {@code name/version}, by which processes tell each other what they can build. */
  public String versionedName() {
    return versionedName(name(), version);
  }

  /** Returns the same for any version of a silo. */
  public static String versionedName(String name, String version) {
    return name + "/" + version;
  }

  /** Returns the {@code _id} of the document for a spelt key. */
  public String id(String key) {
    return version + ":" + key;
  }

  public Class<?> type() {
    return type;
  }

  public Class<?> api() {
    return api;
  }

  public Constructor<?> constructor() {
    return constructor;
  }

  public @Nullable Root root() {
    return root;
  }

  public KeyCodec keys() {
    return keys;
  }

  public PresenterCodec codec() {
    return codec;
  }

  public Timing timing() {
    return timing;
  }

  public List<String> tables() {
    return List.of(annotation.tables());
  }

  /** Returns whether documents exist only for keys that somebody has read. */
  public boolean onDemand() {
    return annotation.onDemand()
        || multiTenant
        || keys.type() != (root == null ? NoKey.class : root.keyType());
  }
}
