package dev.silovator.codec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.silovator.Key;
import dev.silovator.Presenter;
import dev.silovator.definition.Definition;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class KeyCodecTest {
  record Search(String text, Integer page) {}

  interface Distance {
    int miles();
  }

  static class BeforeSwap {
    record Route(long from, long to) {}

    @Presenter(collection = "distance")
    record DistancePresenter(@Key BeforeSwap.Route route, int miles) implements Distance {}
  }

  static class AfterSwap {
    record Route(long to, long from) {}

    @Presenter(collection = "distance")
    record DistancePresenter(@Key AfterSwap.Route route, int miles) implements Distance {}
  }

  @Test
  void swappingKeyComponentsChangesTheVersion() {
    assertThat(Definition.of(BeforeSwap.DistancePresenter.class).version())
        .isNotEqualTo(Definition.of(AfterSwap.DistancePresenter.class).version());
  }

  @Test
  void nullComponentsRoundTripAndDifferFromAllText() {
    assertRoundTrip(
        new KeyCodec(Search.class),
        Stream.of(null, "", "~", "null", "%7E", "/")
            .<Object>flatMap(text -> Stream.of(new Search(text, null), new Search(text, 1)))
            .toList());
  }

  @Test
  void tenantsRoundTripWithoutAmbiguity() {
    assertRoundTrip(
        new KeyCodec(String.class, true),
        List.of(
            new TenantKey("a/b", "c"),
            new TenantKey("a", "b/c"),
            new TenantKey("~", ""),
            new TenantKey("", ""),
            new TenantKey(null, "")));
  }

  private static void assertRoundTrip(KeyCodec codec, List<Object> keys) {
    List<String> encoded = keys.stream().map(codec::spell).toList();
    assertThat(encoded).doesNotHaveDuplicates();
    assertThat(encoded.stream().map(codec::parse)).containsExactlyElementsOf(keys);
  }
}
