package dev.silovator.codec;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.bson.BsonReader;
import org.bson.BsonType;
import org.bson.BsonWriter;
import org.jspecify.annotations.Nullable;

/** Writes and reads the values of one Java type. What it reads is immutable. */
interface ValueCodec {
  void write(BsonWriter writer, @Nullable Object value);

  @Nullable Object read(BsonReader reader);

  /** Returns a codec that lets null through, and leaves other values to the two functions. */
  static ValueCodec nullable(
      BiConsumer<BsonWriter, Object> write, Function<BsonReader, Object> read) {
    return new ValueCodec() {
      @Override
      public void write(BsonWriter writer, @Nullable Object value) {
        if (value == null) {
          writer.writeNull();
        } else {
          write.accept(writer, value);
        }
      }

      @Override
      public @Nullable Object read(BsonReader reader) {
        if (reader.getCurrentBsonType() == BsonType.NULL) {
          reader.readNull();
          return null;
        }
        return read.apply(reader);
      }
    };
  }

  /** Returns a codec that writes a document whose only field is named by {@code discriminator}. */
  static ValueCodec union(
      Map<String, ValueCodec> alternatives, Function<Object, String> discriminator) {
    Function<String, ValueCodec> lookup =
        name -> requireNonNull(alternatives.get(name), () -> "it has the unknown type " + name);
    return nullable(
        (writer, value) -> {
          String name = discriminator.apply(value);
          writer.writeStartDocument();
          writer.writeName(name);
          lookup.apply(name).write(writer, value);
          writer.writeEndDocument();
        },
        reader -> {
          reader.readStartDocument();
          Object value = lookup.apply(reader.readName()).read(reader);
          reader.readEndDocument();
          return requireNonNull(value);
        });
  }
}
