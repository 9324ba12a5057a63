package dev.silovator.app.history;

import java.io.IOException;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Reads a page of Songkick's API, a gigography or a calendar, one event at a time. */
final class SongkickPage {
  private static final JsonMapper JSON =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder()
                          .maxNestingDepth(50)
                          .maxTokenCount(3_000_000)
                          .build())
                  .build())
          .disable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .build();
  private static final Pattern EVENT =
      Pattern.compile("/resultsPage/results/(event/\\d+|calendarEntry/\\d+/event)");

  private SongkickPage() {}

  static void read(History.Text text, History history) throws IOException {
    boolean hasResults = false;
    try (JsonParser parser = JSON.createParser(text.open())) {
      int events = 0;
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        if (token != JsonToken.START_OBJECT || parser.streamReadContext().getNestingDepth() > 6) {
          continue;
        }
        String path = parser.streamReadContext().getParent().pathAsPointer().toString();
        hasResults |= path.equals("/resultsPage/results");
        if (EVENT.matcher(path).matches()) {
          int number = ++events;
          int line = parser.currentTokenLocation().getLineNr();
          JsonNode event = parser.readValueAsTree();
          history.add(line, () -> entry(event, number));
        }
      }
    } catch (JacksonIOException failure) {
      throw failure.getCause();
    } catch (JacksonException malformed) {
      throw history.refusal(
          "this is not valid JSON: "
              + malformed.getOriginalMessage()
              + (malformed.getLocation() == null
                  ? ""
                  : " (line " + malformed.getLocation().getLineNr() + ")")
              + ".");
    }
    if (!hasResults) {
      throw history.refusal(
          "this JSON is not a page of Songkick results; it has no resultsPage.results.");
    }
  }

  private static Entry entry(JsonNode event, int number) {
    String date = event.at("/start/date").asString("");
    List<JsonNode> performances =
        event
            .path("performance")
            .valueStream()
            .sorted(
                Comparator.comparingInt(
                    performance -> performance.path("billingIndex").asInt(Integer.MAX_VALUE)))
            .toList();
    Set<Entry.Act> acts = new LinkedHashSet<>();
    for (JsonNode performance : performances) {
      String name = text(performance, "/artist/displayName", text(performance, "/displayName", ""));
      if (!name.isEmpty()) {
        acts.add(new Entry.Act(name, id(performance.path("artist"))));
      }
    }
    try {
      return new Entry(
          id(event),
          null,
          LocalDate.parse(date),
          text(event, "/venue/displayName", ""),
          text(event, "/location/city", text(event, "/venue/metroArea/displayName", "")),
          text(event, "/type", "").equals("Festival") ? text(event, "/displayName", "") : "",
          text(event, "/status", "").equals("cancelled"),
          acts);
    } catch (DateTimeParseException noDate) {
      throw new BadRow("event " + number + " has " + BadRow.quote(date) + " for its start.date");
    }
  }

  private static String text(JsonNode node, String pointer, String otherwise) {
    JsonNode value = node.at(pointer);
    String text = value.isNull() ? "" : Entry.tidy(value.asString(""));
    return text.isEmpty() ? otherwise : text;
  }

  private static @Nullable Long id(JsonNode node) {
    JsonNode id = node.path("id");
    return id.isIntegralNumber() && id.canConvertToLong() ? id.longValue() : null;
  }
}
