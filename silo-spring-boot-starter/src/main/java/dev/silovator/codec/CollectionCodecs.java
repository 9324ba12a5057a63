package dev.silovator.codec;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.bson.BsonReader;
import org.bson.BsonType;
import org.bson.BsonWriter;
import org.jspecify.annotations.Nullable;

/**
 * The codecs of lists, sets, maps and collections. Each preserves the iteration order and decodes
 * to an unmodifiable value. {@code path} names the accessor in error messages.
 */
final class CollectionCodecs {
  private CollectionCodecs() {}

  static ValueCodec forList(ValueCodec elements) {
    return ValueCodec.nullable(
        (writer, list) -> writeArray(writer, (Collection<?>) list, elements::write),
        reader -> {
          List<@Nullable Object> list = new ArrayList<>();
          readArray(reader, () -> list.add(elements.read(reader)));
          return Collections.unmodifiableList(list);
        });
  }

  static ValueCodec forSet(ValueCodec elements, String path) {
    return ValueCodec.nullable(
        (writer, value) -> {
          Set<?> set = (Set<?>) value;
          writeKeyed(writer, KeyEquivalence.detect(set, set, path), set, elements::write);
        },
        reader ->
            readKeyed(reader, path, entries -> entries.put(elements.read(reader), true)).keySet());
  }

  /** Writes pairs, because a BSON field name holds neither every string nor other key types. */
  static ValueCodec forMap(ValueCodec keys, ValueCodec values, String path) {
    return ValueCodec.nullable(
        (writer, value) -> {
          Map<?, ?> map = (Map<?, ?>) value;
          writeKeyed(
              writer,
              KeyEquivalence.detect(map, map.keySet(), path),
              map.entrySet(),
              (_, entry) -> {
                writer.writeStartDocument();
                writer.writeName("k");
                keys.write(writer, entry.getKey());
                writer.writeName("v");
                values.write(writer, entry.getValue());
                writer.writeEndDocument();
              });
        },
        reader ->
            readKeyed(
                reader,
                path,
                entries -> {
                  reader.readStartDocument();
                  reader.readName("k");
                  Object key = keys.read(reader);
                  reader.readName("v");
                  entries.put(key, values.read(reader));
                  reader.readEndDocument();
                }));
  }

  /** A set remains a set, for its equality and lookups. Any other collection becomes a list. */
  static ValueCodec forCollection(ValueCodec elements, String path) {
    return ValueCodec.union(
        Map.of("list", forList(elements), "set", forSet(elements, path)),
        value -> value instanceof Set ? "set" : "list");
  }

  /** Writes an array, inside a document that names the equivalence unless that is equality. */
  private static <T extends @Nullable Object> void writeKeyed(
      BsonWriter writer,
      KeyEquivalence equivalence,
      Collection<T> elements,
      BiConsumer<BsonWriter, T> elementWriter) {
    if (equivalence == KeyEquivalence.EQUALS) {
      writeArray(writer, elements, elementWriter);
      return;
    }
    writer.writeStartDocument();
    writer.writeName(equivalence.name());
    writeArray(writer, elements, elementWriter);
    writer.writeEndDocument();
  }

  private static Map<@Nullable Object, @Nullable Object> readKeyed(
      BsonReader reader,
      String path,
      Consumer<Map<@Nullable Object, @Nullable Object>> entryReader) {
    KeyEquivalence equivalence = KeyEquivalence.EQUALS;
    boolean wrapped = reader.getCurrentBsonType() == BsonType.DOCUMENT;
    if (wrapped) {
      reader.readStartDocument();
      equivalence = KeyEquivalence.valueOf(reader.readName());
    }
    Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
    int entryCount = readArray(reader, () -> entryReader.accept(entries));
    if (wrapped) {
      reader.readEndDocument();
    }
    if (entries.size() != entryCount) {
      throw new IllegalArgumentException(
          path
              + " holds distinct keys or elements whose stored values are equal, so some would be lost. Use a List, or add an accessor that distinguishes them.");
    }
    return equivalence.wrap(entries);
  }

  private static <T extends @Nullable Object> void writeArray(
      BsonWriter writer, Collection<T> elements, BiConsumer<BsonWriter, T> elementWriter) {
    writer.writeStartArray();
    for (T element : elements) {
      elementWriter.accept(writer, element);
    }
    writer.writeEndArray();
  }

  /** Returns the number of elements. */
  private static int readArray(BsonReader reader, Runnable elementReader) {
    int elementCount = 0;
    reader.readStartArray();
    while (reader.readBsonType() != BsonType.END_OF_DOCUMENT) {
      elementReader.run();
      elementCount++;
    }
    reader.readEndArray();
    return elementCount;
  }
}
