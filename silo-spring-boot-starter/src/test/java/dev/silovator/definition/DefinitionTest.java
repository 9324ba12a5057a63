package dev.silovator.definition;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.silovator.Key;
import dev.silovator.Presenter;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A mistake in a presenter fails at start, with its fix. */
class DefinitionTest {

  @Entity
  static class Band {
    @Id Long id;
  }

  interface Name {
    String name();
  }

  interface HoldsEntity {
    record Row(Band band) {}

    List<Row> rows();
  }

  interface HoldsArray {
    byte[] bytes();
  }

  interface HoldsAnything {
    List<?> things();
  }

  interface TakesParameter {
    String name(Locale locale);
  }

  @Presenter(collection = "a")
  record ReturnsEntity(List<HoldsEntity.Row> rows) implements HoldsEntity {}

  @Presenter(collection = "a")
  @SuppressWarnings("ArrayRecordComponent")
  record ReturnsArray(byte[] bytes) implements HoldsArray {}

  @Presenter(collection = "a")
  record ReturnsAnything(List<?> things) implements HoldsAnything {}

  @Presenter(collection = "a")
  record HasParameter() implements TakesParameter {
    @Override
    public String name(Locale locale) {
      return "";
    }
  }

  @Presenter(collection = "a")
  record NoInterface(String name) {}

  @Presenter(collection = "a.b")
  record BadName(String name) implements Name {}

  @Presenter(collection = "a", of = String.class)
  record NoEntity(String name) implements Name {}

  @Presenter(collection = "a", of = Band.class, by = "slug")
  record NoAttribute(String name) implements Name {}

  @Presenter(collection = "a", of = Band.class)
  record WrongKey(@Key String name) implements Name {}

  @Presenter(collection = "a")
  record UnspeltKey(@Key Object key, String name) implements Name {}

  @Presenter(collection = "a", atMostEvery = "10")
  record NoUnit(String name) implements Name {}

  @Presenter(collection = "twin")
  record Twin(String name) implements Name {}

  @Presenter(collection = "twin", version = 2)
  record OtherTwin(String name) implements Name {}

  static Stream<Arguments> mistakes() {
    return Stream.of(
        Arguments.of(
            ReturnsEntity.class,
            "Row.band holds the entity Band, which cannot be stored. Return a record"),
        Arguments.of(
            ReturnsArray.class,
            "HoldsArray.bytes holds byte[], which cannot be stored. Use a record, List"),
        Arguments.of(ReturnsAnything.class, "HoldsAnything.things holds ?, which cannot be stored"),
        Arguments.of(
            HasParameter.class,
            "TakesParameter.name takes parameters, so it cannot be a stored field. Make it a default method"),
        Arguments.of(NoInterface.class, "implement exactly the one that views read"),
        Arguments.of(BadName.class, "use up to 64 letters"),
        Arguments.of(NoEntity.class, "String is not an @Entity"),
        Arguments.of(NoAttribute.class, "Band has no attribute slug"),
        Arguments.of(WrongKey.class, "its @Key is String; use Long"),
        Arguments.of(UnspeltKey.class, "Object cannot be a key"),
        Arguments.of(NoUnit.class, "use a period such as 30s"));
  }

  @ParameterizedTest
  @MethodSource("mistakes")
  void namesThePresenterAndTheFix(Class<?> presenter, String fix) {
    assertThatThrownBy(() -> Definition.of(presenter))
        .hasMessageContainingAll(presenter.getName(), fix);
  }

  @Test
  void twoSilosOfOneNameAreRefused() {
    assertThatThrownBy(() -> new Definitions(List.of(Twin.class, OtherTwin.class), false))
        .hasMessageContainingAll("$Twin", "$OtherTwin", "give each its own collection");
  }

  @Test
  void theVersionFollowsTheDeclaredNumberAndIsPinned() {
    assertThat(Definition.of(Twin.class).version())
        .isEqualTo("4ae5f8c9")
        .isNotEqualTo(Definition.of(OtherTwin.class).version());
  }
}
