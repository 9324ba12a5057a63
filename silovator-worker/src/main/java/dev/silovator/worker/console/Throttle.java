package dev.silovator.worker.console;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Limits sign-in attempts. One is counted before it is judged, so parallel guesses gain nothing.
 */
final class Throttle {
  private final Cache<String, AtomicInteger> attempts =
      Caffeine.newBuilder().expireAfterWrite(Duration.ofMinutes(1)).maximumSize(100_000).build();
  private final int most;

  Throttle(int mostInAMinute) {
    this.most = mostInAMinute;
  }

  void count(String who) {
    if (attempts.get(who, first -> new AtomicInteger()).incrementAndGet() > most) {
      throw new Refusal(429, "Too many attempts. Try again in a minute.");
    }
  }

  void refund(String who) {
    AtomicInteger counted = attempts.getIfPresent(who);
    if (counted != null) {
      counted.decrementAndGet();
    }
  }
}
