package dev.silovator.store;

import java.util.Arrays;
import org.bson.BsonReader;
import org.bson.BsonType;
import org.bson.BsonWriter;
import org.bson.RawBsonDocument;
import org.bson.codecs.Codec;
import org.bson.codecs.DecoderContext;
import org.bson.codecs.EncoderContext;
import org.bson.codecs.RawBsonDocumentCodec;

/** Reads a {@link Stored} in one pass. A value of the wrong type counts as absent, so as a miss. */
final class StoredDecoder implements Codec<Stored> {
  private static final RawBsonDocumentCodec RAW = new RawBsonDocumentCodec();

  @Override
  public Stored decode(BsonReader in, DecoderContext context) {
    String id = "";
    RawBsonDocument fields = null;
    long[] deps = {};
    long epoch = 0;
    long at = -1;
    long dirtyAt = -1;
    long cleanThrough = -1;
    long revision = 0;
    long dueAt = Stored.NEVER;
    long dropAt = Stored.NEVER;
    long changedAt = Stored.NEVER;
    long notBefore = 0;
    long cost = 0;
    long attempts = 0;
    long checked = -1;
    boolean inserted = false;
    boolean queued = false;
    in.readStartDocument();
    while (in.readBsonType() != BsonType.END_OF_DOCUMENT) {
      String name = in.readName();
      BsonType type = in.getCurrentBsonType();
      if (type == BsonType.STRING && name.equals("_id")) {
        id = in.readString();
      } else if (type == BsonType.DOCUMENT && name.equals("fields")) {
        fields = RAW.decode(in, context);
      } else if (type == BsonType.ARRAY && name.equals("deps")) {
        deps = numbers(in);
      } else {
        long value = number(in);
        switch (name) {
          case "epoch" -> epoch = value;
          case "at" -> at = value;
          case "dirtyAt" -> dirtyAt = value;
          case "cleanThrough" -> cleanThrough = value;
          case "revision" -> revision = value;
          case "dueAt" -> dueAt = value;
          case "dropAt" -> dropAt = value;
          case "changedAt" -> changedAt = value;
          case "notBefore" -> notBefore = value;
          case "cost" -> cost = value;
          case "attempts" -> attempts = value;
          case "checked" -> checked = value;
          case "inserted" -> inserted = value == 1;
          case "queueAt" -> queued = true;
          default -> {}
        }
      }
    }
    in.readEndDocument();
    return new Stored(
        id,
        fields,
        epoch,
        at,
        dirtyAt,
        cleanThrough,
        deps,
        checked == 1,
        checked == 0,
        inserted,
        revision,
        dueAt,
        dropAt,
        changedAt,
        queued,
        notBefore,
        cost,
        (int) attempts);
  }

  private static long[] numbers(BsonReader in) {
    long[] numbers = new long[16];
    int count = 0;
    in.readStartArray();
    while (in.readBsonType() != BsonType.END_OF_DOCUMENT) {
      if (count == numbers.length) {
        numbers = Arrays.copyOf(numbers, count * 2);
      }
      numbers[count++] = number(in);
    }
    in.readEndArray();
    return Arrays.copyOf(numbers, count);
  }

  private static long number(BsonReader in) {
    return switch (in.getCurrentBsonType()) {
      case INT64 -> in.readInt64();
      case INT32 -> in.readInt32();
      case DOUBLE -> (long) in.readDouble();
      case DATE_TIME -> in.readDateTime();
      case BOOLEAN -> in.readBoolean() ? 1 : 0;
      default -> {
        in.skipValue();
        yield -1;
      }
    };
  }

  @Override
  public void encode(BsonWriter writer, Stored value, EncoderContext context) {
    throw new UnsupportedOperationException("Documents are written by conditional updates only.");
  }

  @Override
  public Class<Stored> getEncoderClass() {
    return Stored.class;
  }
}
