package dev.silovator.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class PackedTest {
  private final Random random = new Random(1);

  @Test
  void anyBodyComesBackWhole() {
    for (int length : new int[] {0, 1, 2, 9, 100, 5000, 70_000, 3_000_000}) {
      for (int letters : new int[] {1, 4, 256}) {
        byte[] body = text(length, letters);
        for (byte[] sample : new byte[][] {{}, text(16_000, letters), body}) {
          Packed packed = new Packed(body, sample);
          assertThat(packed.unpack()).isEqualTo(body);
          assertThat(packed.size()).isLessThanOrEqualTo(length);
        }
      }
    }
  }

  @Test
  void whatABodySharesWithTheSampleTakesLittleRoom() {
    byte[] sample = text(5000, 256);
    byte[] body = sample.clone();
    body[2500]++;
    assertThat(new Packed(body, sample).size()).isLessThan(100);
  }

  private byte[] text(int length, int letters) {
    byte[] text = new byte[length];
    for (int i = 0; i < length; i++) {
      text[i] = (byte) random.nextInt(letters);
    }
    return text;
  }
}
