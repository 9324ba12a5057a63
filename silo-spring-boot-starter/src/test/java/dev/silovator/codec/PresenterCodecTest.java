package dev.silovator.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.bson.RawBsonDocument;
import org.bson.codecs.BsonDocumentCodec;
import org.bson.json.JsonMode;
import org.bson.json.JsonWriterSettings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.core.io.ClassPathResource;
import tools.jackson.databind.json.JsonMapper;

class PresenterCodecTest {

  record Tree<T>(T value, List<Tree<T>> children) {}

  interface Page {
    long count();

    String name();

    Optional<LocalDate> next();

    Map<String, BigDecimal> prices();

    Set<DayOfWeek> days();

    Tree<UUID> tree();
  }

  record Sample(
      long count,
      String name,
      Optional<LocalDate> next,
      Map<String, BigDecimal> prices,
      Set<DayOfWeek> days,
      Tree<UUID> tree)
      implements Page {}

  interface Account {
    String getName();

    @JsonIgnore
    String secret();

    int visits();
  }

  record SampleAccount(String getName, String secret, int visits) implements Account {}

  private final PresenterCodec codec = new PresenterCodec(Page.class);
  private final Sample sample =
      new Sample(
          3,
          "$uicideboy$",
          Optional.empty(),
          Map.of("D.J.", new BigDecimal("19.90")),
          Set.of(DayOfWeek.FRIDAY),
          new Tree<>(new UUID(1, 2), List.of(new Tree<>(null, List.of()))));

  @Test
  void theStoredFormIsPinned() throws IOException {
    String json =
        codec
            .encode(sample)
            .toJson(
                JsonWriterSettings.builder().outputMode(JsonMode.EXTENDED).indent(true).build());
    assertThat(json)
        .isEqualToNormalizingNewlines(
            new ClassPathResource("golden/fields.json").getContentAsString(UTF_8).strip());
  }

  @Test
  void whatIsReadIsEqualToWhatWasWrittenAndImmutable() {
    Page read = (Page) codec.decode(codec.encode(sample));
    assertThat(
            new Sample(
                read.count(), read.name(), read.next(), read.prices(), read.days(), read.tree()))
        .isEqualTo(sample);
    assertThat(read)
        .isEqualTo(codec.decode(codec.encode(read)))
        .hasSameHashCodeAs(codec.decode(codec.encode(read)));
    assertThatThrownBy(() -> read.prices().clear())
        .isInstanceOf(UnsupportedOperationException.class);
    assertThatThrownBy(() -> read.days().clear()).isInstanceOf(UnsupportedOperationException.class);
  }

  @Test
  void jacksonWritesEachFieldOnceAndHonoursItsAnnotations() {
    PresenterCodec accounts = new PresenterCodec(Account.class);
    Object stored = accounts.decode(accounts.encode(new SampleAccount("Ada", "hidden", 2)));
    assertThat(JsonMapper.shared().writeValueAsString(stored))
        .isEqualTo("{\"name\":\"Ada\",\"visits\":2}");
  }

  @Test
  void aValueThatContainsItselfIsRefused() {
    List<Tree<UUID>> children = new ArrayList<>();
    Tree<UUID> loop = new Tree<>(null, children);
    children.add(loop);
    assertThatThrownBy(
            () -> codec.encode(new Sample(0, "", Optional.empty(), Map.of(), Set.of(), loop)))
        .hasMessageContaining("depth");
  }

  @Test
  void aDocumentCannotChooseAClass() {
    BsonDocument fields =
        BsonDocument.parse(
            codec
                .encode(sample)
                .toJson(JsonWriterSettings.builder().outputMode(JsonMode.EXTENDED).build()));
    fields.getDocument("tree").put("_class", new BsonString("java.lang.ProcessBuilder"));
    assertThatThrownBy(() -> codec.decode(new RawBsonDocument(fields, new BsonDocumentCodec())))
        .hasMessageContaining("unknown field _class");
  }

  /** MongoDB refuses bytes that are not BSON, so the damage is to names, types and values. */
  @Test
  @Timeout(30)
  void aDamagedDocumentGivesAPresenterOrAClearError() {
    Random random = new Random(11);
    int refused = 0;
    for (int i = 0; i < 10_000; i++) {
      BsonDocument fields = codec.encode(sample).decode(new BsonDocumentCodec());
      damage(fields, random);
      try {
        assertThat(codec.decode(new RawBsonDocument(fields, new BsonDocumentCodec())))
            .isInstanceOf(Page.class);
      } catch (IllegalArgumentException e) {
        assertThat(e).hasMessageStartingWith("The document does not fit its presenter: ");
        refused++;
      }
    }
    assertThat(refused).isBetween(5_000, 9_999);
  }

  private static void damage(BsonValue value, Random random) {
    BsonArray junk =
        BsonArray.parse(
            "[null, 1, 1.5, true, '', 'MONDAY', '1e999999999', '2027-02-30', [], [[]], [null], {}, {k: null, v: null}, {$date: 0}]");
    BsonValue replacement = junk.get(random.nextInt(junk.size()));
    if (value instanceof BsonArray array) {
      if (!array.isEmpty() && array.get(0).isDocument() && random.nextBoolean()) {
        damage(array.get(0), random);
      } else {
        array.add(replacement);
      }
      return;
    }
    BsonDocument document = value.asDocument();
    String name = List.copyOf(document.keySet()).get(random.nextInt(document.size()));
    BsonValue child = document.get(name);
    if ((child.isArray() || child.isDocument()) && random.nextBoolean()) {
      damage(child, random);
    } else if (random.nextInt(4) == 0) {
      document.remove(name);
    } else {
      document.put(random.nextInt(8) == 0 ? "other" : name, replacement);
    }
  }

  record PageKey(String customer, int page) {}

  @ParameterizedTest
  @ValueSource(strings = {"", "AC/DC", "a%2Fb", "a+b c", "écho:1"})
  void aRecordKeyIsSpeltWithoutAmbiguity(String customer) {
    KeyCodec keys = new KeyCodec(PageKey.class);
    assertThat(keys.parse(keys.spell(new PageKey(customer, 2))))
        .isEqualTo(new PageKey(customer, 2));
    assertThatThrownBy(() -> keys.parse("only one")).hasMessageContaining("customer/page");
  }
}
