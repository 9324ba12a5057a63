package dev.silovator.codec;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.bson.BsonBinaryReader;
import org.bson.BsonBinaryWriter;
import org.bson.BsonBinaryWriterSettings;
import org.bson.BsonReader;
import org.bson.BsonWriterSettings;
import org.bson.RawBsonDocument;
import org.bson.io.BasicOutputBuffer;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import org.springframework.util.ReflectionUtils;

/** Turns a presenter into the {@code fields} of a document, and those into a stored presenter. */
public final class PresenterCodec {
  /** MongoDB takes 100 levels, and the document and its write take some of them. */
  private static final int MOST_LEVELS = 80;

  private final ValueCodec codec;
  private final String signature;
  private final boolean hasKeyedCollection;

  /** Throws {@link IllegalArgumentException}, with the fix, if the interface cannot be stored. */
  public PresenterCodec(Class<?> api) {
    this(api, api);
  }

  /** Also validates the default methods that {@code presenterClass} overrides, which are stored. */
  public PresenterCodec(Class<?> api, Class<?> presenterClass) {
    ValueCodecs codecs = new ValueCodecs();
    this.codec = codecs.createPresenterCodec(api);
    List<Method> overrides =
        new ImplementationInspector(api, presenterClass).findOverriddenDefaults();
    if (!overrides.isEmpty()) {
      // Adds their types to the signature.
      codecs.createStructCodec(ResolvableType.forClass(api), overrides);
    }
    this.signature = codecs.signature();
    this.hasKeyedCollection = codecs.hasKeyedCollection();
  }

  /** Returns text that changes when the stored form does. */
  public String signature() {
    return signature;
  }

  /** Calls each abstract method once, and passes on whatever one throws. */
  public RawBsonDocument encode(Object presenter) {
    BasicOutputBuffer buffer = new BasicOutputBuffer(256);
    try (BsonBinaryWriter writer =
        new BsonBinaryWriter(
            new BsonWriterSettings(MOST_LEVELS), new BsonBinaryWriterSettings(), buffer)) {
      codec.write(writer, presenter);
      RawBsonDocument fields = new RawBsonDocument(buffer.toByteArray());
      if (hasKeyedCollection) {
        // Fails the build, instead of each read, if distinct keys become equal when stored.
        decode(fields);
      }
      return fields;
    }
  }

  /** Throws {@link IllegalArgumentException} if a field is missing, unknown or of another type. */
  public Object decode(RawBsonDocument fields) {
    // Not asBsonReader(), which would first make a tree of the bytes.
    try (BsonReader reader = new BsonBinaryReader(fields.getByteBuffer().asNIO())) {
      return requireNonNull(codec.read(reader));
    } catch (RuntimeException e) {
      throw new IllegalArgumentException(
          "The document does not fit its presenter: " + e.getMessage(), e);
    }
  }

  /** Returns the names of the fields in which two stored presenters are unequal. */
  public List<String> differences(Object one, Object other) {
    Map<String, @Nullable Object> oneValues = getValues(one);
    Map<String, @Nullable Object> otherValues = getValues(other);
    return Stream.concat(oneValues.keySet().stream(), otherValues.keySet().stream())
        .distinct()
        .filter(name -> !Objects.equals(oneValues.get(name), otherValues.get(name)))
        .toList();
  }

  private static Map<String, @Nullable Object> getValues(Object storedPresenter) {
    Map<String, @Nullable Object> values = new TreeMap<>();
    ReflectionUtils.doWithLocalFields(
        storedPresenter.getClass(),
        field -> {
          ReflectionUtils.makeAccessible(field);
          values.put(field.getName(), field.get(storedPresenter));
        });
    return values;
  }
}
