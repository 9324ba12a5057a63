package dev.silovator.events;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Collections.singletonMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class EventCodecTest {
  private static final List<String> SPLICES =
      List.of(
          "null",
          "[]",
          "{}",
          "[null]",
          "-1",
          "1e999",
          "1.5",
          "\"\"",
          "true",
          "9".repeat(30),
          "\\u");

  @ParameterizedTest
  @EnumSource
  void goldenFilesPinTheFormat(Kind kind) throws IOException {
    assertThat(new String(EventCodec.encode(example(kind)), UTF_8)).isEqualTo(golden(kind));
    assertThat(decode(golden(kind))).isEqualTo(example(kind));
  }

  @Test
  void cascadesLoggedIsFalseUnlessMessageSaysTrue() {
    String fields =
        """
        "format":1,"epoch":1,"position":1,"gtids":"","time":"2027-01-31T20:15:00Z",\
        "chain":{"publisher":"p","previous":0,"part":0,"last":true},\
        "table":"t","kind":"delete","rows":[]\
        """;
    byte[] flagged = ("{" + fields + ",\"cascadesLogged\":true}").getBytes(UTF_8);

    assertThat(EventCodec.decode(("{" + fields + "}").getBytes(UTF_8)).cascadesLogged()).isFalse();
    assertThat(EventCodec.decode(flagged).cascadesLogged()).isTrue();
    assertThat(EventCodec.encode(EventCodec.decode(flagged))).isEqualTo(flagged);
  }

  @Test
  void unknownFieldsAreIgnored() throws IOException {
    String extra = "\"@class\":\"java.lang.Runtime\",\"more\":[{\"a\":1}],";
    String json = golden(Kind.UPDATE);
    for (String field : List.of("\"format\"", "\"publisher\"", "\"key\"")) {
      json = json.replace(field, extra + field);
    }
    assertThat(decode(json)).isEqualTo(example(Kind.UPDATE));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "format":1 | "format":2 | its format is 2
          "format":1 | "format":"1" | format is not a 64-bit integer
          "epoch":3 | "x":3 | epoch is missing
          "epoch":3 | "epoch":3,"epoch":4 | Duplicate
          "position":42 | "position":-1 | position is -1
          "position":42 | "position":4.2 | position is not a 64-bit integer
          "part":0 | "part":4294967296 | part is 4294967296
          "last":true | "last":1 | last is not true or false
          2027-01-31 | 2027-02-31 | time is not an ISO 8601 instant
          "update" | "upsert" | kind is unknown: upsert
          "update" | "heartbeat" | rows is not empty in a heartbeat
          "artist" | null | table is null in
          "table" | "x" | table is missing
          {"id":"7"} | {"id":null} | key holds a null
          {"name":null} | {"name":5} | a value in before is not text or null
          "bio" | null | a name in changed is not text
          }]} | }]}{} | Trailing
          """)
  void invalidMessageNamesItsFault(String valid, String invalid, String reason) throws IOException {
    assertRefused(golden(Kind.UPDATE).replace(valid, invalid), reason);
  }

  @Test
  void messagesPastALimitAreRefused() {
    assertRefused("", "the message is missing");
    assertRefused(" ".repeat(EventCodec.MAX_BYTES + 1), "the limit is " + EventCodec.MAX_BYTES);
    assertRefused("[".repeat(EventCodec.MAX_DEPTH + 1), "nesting depth");
    assertRefused("[" + "0,".repeat(EventCodec.MAX_TOKENS) + "0]", "Token count");
  }

  @Test
  void mangledMessageIsRefusedOrSurvivesARoundTrip() {
    Random random = new Random(1);
    List<Kind> kinds = List.of(Kind.values());
    int accepted = 0;
    int runs = 20_000;
    for (int i = 0; i < runs; i++) {
      byte[] message = EventCodec.encode(example(kinds.get(i % kinds.size())));
      for (int times = 1 + random.nextInt(2); times > 0 && message.length > 0; times--) {
        message = mangle(message, random);
      }
      Event event;
      try {
        event = EventCodec.decode(message);
      } catch (MalformedEventException e) {
        assertThat(e).hasMessageStartingWith("Malformed event: ");
        continue;
      }
      assertThat(EventCodec.decode(EventCodec.encode(event))).isEqualTo(event);
      accepted++;
    }
    assertThat(accepted).isBetween(runs / 100, runs / 2);
  }

  @Test
  void routingKeyIsTheTableAndTheKind() {
    assertThat(AmqpNames.routingKey(example(Kind.CREATE))).isEqualTo("artist.create");
    assertThat(AmqpNames.routingKey(example(Kind.RESET))).isEqualTo("_.reset");
  }

  private static byte[] mangle(byte[] message, Random random) {
    int at = random.nextInt(message.length);
    String text = new String(message, UTF_8);
    return switch (random.nextInt(4)) {
      case 0 -> Arrays.copyOf(message, at);
      case 1 -> {
        message[at] = (byte) random.nextInt(256);
        yield message;
      }
      default -> {
        // Replacing a whole value keeps most messages well-formed JSON.
        int from = text.indexOf("\":", Math.min(at, text.length())) + 2;
        String rest = text.substring(Math.min(from, text.length())).replaceFirst("^[^,}]*", "");
        String splice = SPLICES.get(random.nextInt(SPLICES.size()));
        yield (text.substring(0, Math.min(from, text.length())) + splice + rest).getBytes(UTF_8);
      }
    };
  }

  private static Event example(Kind kind) {
    Map<String, String> key = Map.of("id", "7");
    List<Row> rows =
        switch (kind) {
          case CREATE -> List.of(new Row(key, List.of(), Map.of(), key));
          case DELETE -> List.of(new Row(key, List.of(), key, Map.of()));
          case UPDATE ->
              List.of(
                  new Row(
                      key,
                      List.of("name", "bio"),
                      singletonMap("name", null),
                      Map.of("name", "Mötley \"Crüe\"\n")));
          default -> List.of();
        };
    return new Event(
        Event.FORMAT,
        3,
        42,
        "3e11fa47-71ca-11e1-9e33-c80aa9429562:1-42",
        Instant.parse("2027-01-31T20:15:00.123456Z"),
        new Chain("p1", 41, 0, true),
        kind == Kind.RESET || kind == Kind.HEARTBEAT ? null : "artist",
        kind,
        rows);
  }

  private static String golden(Kind kind) throws IOException {
    try (InputStream file =
        EventCodecTest.class.getResourceAsStream("/golden/" + kind.label() + ".json")) {
      return new String(file.readAllBytes(), UTF_8).strip();
    }
  }

  private static Event decode(String json) {
    return EventCodec.decode(json.getBytes(UTF_8));
  }

  private static void assertRefused(String json, String reason) {
    assertThatThrownBy(() -> decode(json))
        .isInstanceOf(MalformedEventException.class)
        .hasMessageContaining(reason);
  }
}
