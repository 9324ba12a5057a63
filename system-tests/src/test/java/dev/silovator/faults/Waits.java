package dev.silovator.faults;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.Collection;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.awaitility.core.ConditionFactory;
import org.awaitility.core.ConditionTimeoutException;

/** Waiting while servers come and go. */
public final class Waits {
  static final Duration PATIENCE = Duration.ofMinutes(2);

  private Waits() {}

  /** Takes an exception for "not yet". */
  public static ConditionFactory patiently() {
    return await().atMost(PATIENCE).pollDelay(Duration.ZERO).pollInSameThread().ignoreExceptions();
  }

  /** Returns the first result that is not null. */
  public static <T> T result(Callable<T> attempt) {
    return patiently().until(attempt, Objects::nonNull);
  }

  /** Returns whether a condition came true in time. */
  static boolean within(Duration limit, Callable<Boolean> condition) {
    try {
      patiently().atMost(limit).until(condition);
      return true;
    } catch (ConditionTimeoutException e) {
      return false;
    }
  }

  /** Does something for each on a thread of its own, and returns when all are done. */
  static <T> void together(Collection<T> all, Consumer<T> action) {
    CompletableFuture.allOf(
            all.stream()
                .map(each ->
                    CompletableFuture.runAsync(
                        () -> action.accept(each), task -> new Thread(task).start()))
                .toArray(CompletableFuture<?>[]::new))
        .join();
  }

  /** Lets a fault last. */
  static void lasting(Duration duration) {
    await().pollDelay(duration).atMost(duration.plus(PATIENCE)).until(() -> true);
  }
}
