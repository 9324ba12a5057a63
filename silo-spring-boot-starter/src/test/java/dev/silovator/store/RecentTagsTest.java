package dev.silovator.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecentTagsTest {
  private final Random random = new Random(1);
  private final RecentTags recent = new RecentTags();

  @ParameterizedTest
  @ValueSource(longs = {0, (1L << 47) - 500_000, Long.MAX_VALUE - 2_000_000})
  void noTagIsForgottenHoweverManyFollowAndInWhateverOrder(long start) {
    long[] tags = random.longs(1_000_000).toArray();
    long[] positions = random.longs(tags.length, start + 1, start + 1_000_000).toArray();
    for (int i = 0; i < tags.length; i++) {
      recent.reached(tags[i], positions[i]);
      recent.reached(tags[i / 2], start + 1);
    }
    assertThat(
            IntStream.range(0, tags.length)
                .filter(i ->
                    !recent.reachedAfter(
                        RecentTags.abridge(new long[] {tags[i]}), positions[i] - 1)))
        .isEmpty();
  }

  @Test
  void minutesOfOtherChangesLeaveADocumentAlone() {
    for (int position = 1; position <= 100_000; position++) {
      recent.reached(random.nextLong(), position);
    }
    assertThat(
            IntStream.range(0, 10_000)
                .filter(document -> recent.reachedAfter(random.ints(30).toArray(), 0))
                .count())
        .isLessThan(100);
  }
}
