package dev.silovator.worker.match;

import static org.assertj.core.api.Assertions.assertThat;

import dev.silovator.events.Chain;
import dev.silovator.events.Event;
import dev.silovator.events.Kind;
import dev.silovator.worker.match.Sequencer.Verdict;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class SequencerTest {
  private final Sequencer sequencer = new Sequencer(1, 10, "");

  @Test
  void aRepeatIsOldAndAHoleIsAGap() {
    assertThat(offer("a", 10, 12, 0, true)).isEqualTo(Verdict.NEXT);
    assertThat(offer("b", 10, 12, 0, true)).isEqualTo(Verdict.OLD);
    assertThat(offer("a", 13, 14, 0, true)).isEqualTo(Verdict.GAP);
    assertThat(sequencer.matched()).isEqualTo(12);
  }

  @Test
  void aTransactionWithAPartMissingIsNotMatchedUntilItIsSentAgain() {
    offer("a", 10, 11, 0, false);
    assertThat(offer("a", 10, 11, 2, true)).isEqualTo(Verdict.GAP);
    assertThat(List.of(sequencer.matched(), sequencer.seen())).containsExactly(10L, 11L);

    offer("b", 10, 11, 0, false);
    assertThat(offer("b", 10, 11, 1, true)).isEqualTo(Verdict.NEXT);
    assertThat(sequencer.matched()).isEqualTo(11);
  }

  @Test
  void onePublisherCannotFinishAnothersTransaction() {
    offer("a", 10, 11, 0, false);
    assertThat(offer("b", 10, 11, 1, true)).isEqualTo(Verdict.GAP);
    assertThat(offer("a", 10, 11, 1, true)).isEqualTo(Verdict.NEXT);
  }

  private Verdict offer(String publisher, long previous, long position, int part, boolean last) {
    return sequencer.offer(
        new Event(
            Event.FORMAT,
            1,
            position,
            "",
            Instant.EPOCH,
            new Chain(publisher, previous, part, last),
            "artist",
            Kind.RESET,
            List.of()));
  }
}
