package dev.silovator.worker.match;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class PacingTest {
  private static final long MILLI = 1_000_000;

  private final Pacing pacing = new Pacing(Duration.ofSeconds(5), 0);
  private long now;

  @Test
  void quickRoundsDoNotRest() {
    assertThat(restAfter(100, 3, 15)).isZero();
  }

  @Test
  void slowerRoundsRestForFourTimesTheirExcess() {
    assertThat(restAfter(100, 3, 30).toMillis()).isBetween(59L, 60L);
  }

  @Test
  void theRestIsASmallPartOfTheStalenessHoweverSlowTheRounds() {
    assertThat(restAfter(100, 3, 4000)).isEqualTo(Duration.ofMillis(200));
  }

  @Test
  void oneSlowRoundHardlyDelaysTheNext() {
    restAfter(100, 1, 2);
    assertThat(restAfter(1, 1, 40).toMillis()).isLessThan(15);
  }

  @Test
  void aBacklogIsMatchedWithoutRest() {
    restAfter(100, 3, 30);
    assertThat(restAfter(1, 5000, 300)).isZero();
  }

  private Duration restAfter(int rounds, int rows, long millis) {
    for (int i = 0; i < rounds; i++) {
      long began = now + pacing.rest(now).toNanos();
      now = began + millis * MILLI;
      pacing.matched(rows, began, now);
    }
    return pacing.rest(now);
  }
}
