package dev.silovator.loop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOError;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class LoopTest {
  @Test
  void reportsAnyErrorAndContinues() {
    CompletableFuture<Map<String, String>> problemsAfterError = new CompletableFuture<>();
    Loop loop =
        new Loop("Testing") {
          private boolean hasThrown;

          @Override
          protected void turn() throws InterruptedException {
            if (!hasThrown) {
              hasThrown = true;
              throw new IOError(new IOException("disk failure"));
            }
            problemsAfterError.complete(getProblems());
            pause(Duration.ofMinutes(1));
          }
        };
    loop.start();
    try {
      assertThat(problemsAfterError)
          .succeedsWithin(Duration.ofSeconds(10))
          .isEqualTo(Map.of("Testing", "IOException: disk failure"));
    } finally {
      loop.stop();
    }
  }
}
