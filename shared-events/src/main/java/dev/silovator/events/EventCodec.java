package dev.silovator.events;

import java.io.ByteArrayOutputStream;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** The JSON form of an {@link Event}. Nothing in a message chooses a class to load. */
public final class EventCodec {
  /** The size of the largest message that is read. */
  public static final int MAX_BYTES = 8 * 1024 * 1024;

  /** How deeply a message may nest, unknown fields included. */
  public static final int MAX_DEPTH = 16;

  /** How many JSON tokens a message may have, which bounds the memory that reading it takes. */
  public static final int MAX_TOKENS = 1_000_000;

  private static final JsonMapper JSON =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder()
                          .maxNestingDepth(MAX_DEPTH)
                          .maxTokenCount(MAX_TOKENS)
                          .build())
                  .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                  .build())
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .build();

  private EventCodec() {}

  /** Returns the event as compact JSON in UTF-8. */
  public static byte[] encode(Event event) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(512);
    try (JsonGenerator json = JSON.createGenerator(bytes)) {
      json.writeStartObject()
          .writeNumberProperty("format", event.format())
          .writeNumberProperty("epoch", event.epoch())
          .writeNumberProperty("position", event.position())
          .writeStringProperty("gtids", event.gtids())
          .writeStringProperty("time", event.time().toString())
          .writeObjectPropertyStart("chain")
          .writeStringProperty("publisher", event.chain().publisher())
          .writeNumberProperty("previous", event.chain().previous())
          .writeNumberProperty("part", event.chain().part())
          .writeBooleanProperty("last", event.chain().last())
          .writeEndObject()
          .writeStringProperty("table", event.table())
          .writeStringProperty("kind", event.kind().label())
          .writeArrayPropertyStart("rows");
      for (Row row : event.rows()) {
        json.writeStartObject();
        write(json, "key", row.key());
        json.writeArrayPropertyStart("changed");
        row.changed().forEach(json::writeString);
        json.writeEndArray();
        write(json, "before", row.before());
        write(json, "after", row.after());
        json.writeEndObject();
      }
      json.writeEndArray();
      if (event.cascadesLogged()) {
        json.writeBooleanProperty("cascadesLogged", true);
      }
      json.writeEndObject();
    }
    return bytes.toByteArray();
  }

  /**
   * Reads a message, ignoring fields that it does not know. The event's collections are immutable.
   *
   * @throws MalformedEventException if it is anything but a whole event of {@link Event#FORMAT}
   */
  public static Event decode(byte[] message) {
    if (message.length > MAX_BYTES) {
      throw new MalformedEventException(
          "it has %d bytes, and the limit is %d".formatted(message.length, MAX_BYTES));
    }
    try {
      return EventReader.read(JSON.readTree(message));
    } catch (JacksonException e) {
      throw new MalformedEventException("its JSON was refused: " + e.getOriginalMessage(), e);
    }
  }

  private static void write(
      JsonGenerator json, String name, Map<String, ? extends @Nullable String> columns) {
    json.writeObjectPropertyStart(name);
    columns.forEach(json::writeStringProperty);
    json.writeEndObject();
  }
}
