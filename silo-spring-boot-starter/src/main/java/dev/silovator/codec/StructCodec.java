package dev.silovator.codec;

import java.util.List;
import java.util.function.Function;
import org.bson.BsonReader;
import org.bson.BsonType;
import org.bson.BsonWriter;
import org.jspecify.annotations.Nullable;

/** Writes a {@link Struct} as a document with a field for each accessor. */
final class StructCodec {
  /** Not a Java identifier, so no accessor has this name. */
  static final String OVERRIDES_FIELD = "@overrides";

  private final Struct struct;
  private final List<ValueCodec> codecs;

  /** The codecs may be added later, which lets a type contain itself. */
  StructCodec(Struct struct, List<ValueCodec> codecs) {
    this.struct = struct;
    this.codecs = codecs;
  }

  void write(BsonWriter writer, Object value) {
    writer.writeStartDocument();
    writeFields(writer, value);
    writer.writeEndDocument();
  }

  void writeFields(BsonWriter writer, Object value) {
    @Nullable Object[] values = struct.getState(value);
    for (int i = 0; i < values.length; i++) {
      writer.writeName(struct.names().get(i));
      codecs.get(i).write(writer, values[i]);
    }
  }

  Object read(BsonReader reader) {
    reader.readStartDocument();
    return readFields(reader, null);
  }

  /**
   * Reads to the end of the current document.
   *
   * @param overrideCodecs returns the codec for a value of {@link #OVERRIDES_FIELD}, if one may
   *     occur
   */
  Object readFields(BsonReader reader, @Nullable Function<String, StructCodec> overrideCodecs) {
    List<String> names = struct.names();
    @Nullable Object[] values = new Object[names.size()];
    int found = 0;
    while (reader.readBsonType() != BsonType.END_OF_DOCUMENT) {
      String name = reader.readName();
      int index =
          found < values.length && names.get(found).equals(name) ? found : names.indexOf(name);
      if (index < 0) {
        if (found == 0 && overrideCodecs != null && name.equals(OVERRIDES_FIELD)) {
          return overrideCodecs.apply(reader.readString()).readFields(reader, null);
        }
        throw new IllegalArgumentException("it has the unknown field " + name);
      }
      values[index] = codecs.get(index).read(reader);
      found++;
    }
    reader.readEndDocument();
    if (found != values.length) {
      throw new IllegalArgumentException("it has " + found + " of the fields " + names);
    }
    return struct.create(values);
  }
}
