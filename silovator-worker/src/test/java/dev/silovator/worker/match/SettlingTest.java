package dev.silovator.worker.match;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SettlingTest {
  private final Settling settling = new Settling(10, 10);

  @Test
  void whatNoWalkSawBeyondIsSettledAtOnce() {
    settling.walked(11);
    settling.matched(11, 2);
    assertThat(settling.settled()).isEqualTo(11);
  }

  @Test
  void aPositionWaitsOneRoundForEachJoinWhileCommitsKeepOvertakingTheWalks() {
    List<Long> settled = new ArrayList<>();
    for (long matched = 11; matched <= 15; matched++) {
      settling.walked(matched + 1);
      settling.matched(matched, 2);
      settled.add(settling.settled());
    }
    assertThat(settled).containsExactly(10L, 10L, 11L, 12L, 13L);
  }

  @Test
  void aRoundThatStopsShortOfWhatTheWalksSawDoesNotCount() {
    settling.walked(1000);
    for (long matched = 11; matched < 1000; matched++) {
      settling.matched(matched, 1);
    }
    assertThat(settling.settled()).isEqualTo(10);
    settling.matched(1000, 1);
    assertThat(settling.settled()).isEqualTo(1000);
  }
}
