package dev.silovator.codec;

import static dev.silovator.codec.StoredValuesTest.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.time.LocalDate;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.bson.RawBsonDocument;
import org.junit.jupiter.api.Test;
import org.springframework.data.domain.Page;
import org.springframework.data.domain.PageImpl;
import org.springframework.data.domain.PageRequest;
import org.springframework.data.domain.Pageable;
import org.springframework.data.domain.Slice;
import org.springframework.data.domain.SliceImpl;
import org.springframework.data.domain.Sort;
import tools.jackson.databind.json.JsonMapper;

/** Sealed interfaces, pages, slices, collections and locales. */
class StorableTypesTest {

  @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME)
  sealed interface Tree<T> {}

  record Leaf<V>(V value) implements Tree<V> {}

  record Empty<T>() implements Tree<T> {}

  sealed interface Inner<T> extends Tree<T> {}

  record Branch<T>(List<Tree<T>> children) implements Inner<T> {}

  record Batch<E>(E first) implements Tree<List<E>> {}

  enum Marker implements Tree<List<LocalDate>> {
    END {}
  }

  interface Forest {
    List<Tree<List<LocalDate>>> trees();
  }

  record ModelForest(List<Tree<List<LocalDate>>> trees) implements Forest {}

  interface Single {
    Tree<String> tree();
  }

  @Test
  void recursiveGenericSealedInterfaceIsEqualAndHasTheSameJson() {
    LocalDate date = LocalDate.of(2020, 2, 29);
    Forest model =
        new ModelForest(
            List.of(
                new Branch<>(List.of(new Leaf<>(List.of(date)), new Empty<>(), new Batch<>(date))),
                Marker.END));
    Forest stored = roundTrip(Forest.class, model);

    assertThat(stored.trees()).isEqualTo(model.trees());
    assertThat(JsonMapper.shared().writeValueAsString(stored))
        .contains("\"@type\":\"Leaf\"")
        .isEqualTo(JsonMapper.shared().writeValueAsString(model));
  }

  @Test
  void sealedValueHasPinnedFormatAndNamesOnlyPermittedTypes() {
    PresenterCodec codec = new PresenterCodec(Single.class);
    assertThat(codec.encode((Single) () -> new Leaf<>("a")))
        .isEqualTo(RawBsonDocument.parse("{tree: {Leaf: {value: 'a'}}}"));
    assertThatThrownBy(() -> codec.decode(RawBsonDocument.parse("{tree: {Thread: {}}}")))
        .hasMessageContaining("Thread");
  }

  sealed interface Open {}

  static final class NotRecord implements Open {}

  interface OpenPage {
    Open value();
  }

  @Test
  void sealedInterfaceThatPermitsClassFailsAtStart() {
    assertThatThrownBy(() -> new PresenterCodec(OpenPage.class))
        .hasMessageContainingAll("OpenPage.value", "NotRecord", "record");
  }

  interface Paged {
    Page<Leaf<String>> page();
  }

  interface Sliced {
    Slice<String> slice();
  }

  @Test
  void pagePreservesPageableSortAndTotal() {
    Sort sort = Sort.by(Sort.Order.desc("name").ignoreCase().nullsLast(), Sort.Order.asc("id"));
    List<Leaf<String>> content = List.of(new Leaf<>("a"));
    for (Page<Leaf<String>> page :
        List.<Page<Leaf<String>>>of(
            new PageImpl<>(content, PageRequest.of(2, 1, sort), 7),
            new PageImpl<>(List.of(), PageRequest.of(9, 5), 7),
            new PageImpl<>(content, Pageable.unpaged(sort), 1),
            Page.empty())) {
      assertThat((Object) roundTrip(Paged.class, () -> page).page()).isEqualTo(page);
    }
    Page<Leaf<String>> page = new PageImpl<>(content, PageRequest.of(2, 1, sort), 7);
    assertThat(JsonMapper.shared().writeValueAsString(roundTrip(Paged.class, () -> page).page()))
        .isEqualTo(JsonMapper.shared().writeValueAsString(page));
  }

  @Test
  void slicePreservesItsKindAndIsImmutable() {
    for (Slice<String> slice :
        List.of(
            new SliceImpl<>(List.of("a"), PageRequest.of(0, 1), true),
            new PageImpl<>(List.of("a"), PageRequest.of(0, 1), 3))) {
      Slice<String> stored = roundTrip(Sliced.class, () -> slice).slice();
      assertThat((Object) stored).isEqualTo(slice);
      Iterator<String> iterator = stored.iterator();
      assertThat(iterator.next()).isEqualTo("a");
      assertThatThrownBy(iterator::remove).isInstanceOf(UnsupportedOperationException.class);
    }
  }

  @Test
  @SuppressWarnings("serial")
  void customPageableIsRefused() {
    Pageable shifted =
        new PageRequest(0, 1, Sort.unsorted()) {
          @Override
          public long getOffset() {
            return 3;
          }
        };
    assertThatThrownBy(
            () -> roundTrip(Sliced.class, () -> new SliceImpl<>(List.of(), shifted, false)))
        .hasMessageContainingAll("Sliced.slice", "PageRequest");
  }

  interface Locales {
    Collection<Locale> locales();
  }

  @Test
  void collectionRemainsListOrSet() {
    List<Locale> list = List.of(Locale.CANADA_FRENCH, Locale.ROOT, Locale.ROOT);
    assertThat((Object) roundTrip(Locales.class, () -> list).locales()).isEqualTo(list);
    assertThat((Object) roundTrip(Locales.class, () -> Set.of(Locale.UK)).locales())
        .isEqualTo(Set.of(Locale.UK));
    assertThat(roundTrip(Locales.class, () -> Map.of(1, Locale.UK).values()).locales())
        .containsExactly(Locale.UK);
  }

  @Test
  void localeIsKeyUnlessItHasNoLanguageTag() {
    KeyCodec keys = new KeyCodec(Locale.class, false);
    assertThat(keys.spell(Locale.CANADA_FRENCH)).isEqualTo("fr-CA");
    assertThat(keys.parse("fr-CA")).isEqualTo(Locale.CANADA_FRENCH);
    assertThatThrownBy(() -> keys.spell(Locale.of("fr_CA"))).hasMessageContaining("language tag");
  }
}
