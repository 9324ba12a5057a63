package dev.silovator.app.security;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.silovator.app.user.Usernames;
import dev.silovator.app.web.Refusal;
import dev.silovator.app.web.Viewer;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/** Limits guesses at passwords, and sign-ups. Each instance of the site counts for itself. */
@Component
class Throttle {
  private static final Duration WINDOW = Duration.ofMinutes(15);

  /** Low for one guesser; higher for a username alone, so that one guesser cannot lock it. */
  private static final int PER_USER_AND_ADDRESS = 5;

  private static final int PER_USER = 50;
  private static final int PER_ADDRESS = 100;

  private final Cache<String, AtomicInteger> counts =
      Caffeine.newBuilder().maximumSize(200_000).expireAfterWrite(WINDOW).build();

  /** Runs a check of a password, unless too many have failed lately. */
  Optional<Viewer> guess(String username, String address, Supplier<Optional<Viewer>> check) {
    String user = "user " + (Usernames.isValid(username) ? username.toLowerCase(Locale.ROOT) : "");
    // Counted before the check, so that guesses sent together cannot pass the limit.
    AtomicInteger byBoth = count(user + " at " + address, PER_USER_AND_ADDRESS);
    AtomicInteger byAddress = count("address " + address, PER_ADDRESS);
    AtomicInteger byUser = count(user, PER_USER);
    Optional<Viewer> viewer = check.get();
    if (viewer.isPresent()) {
      byBoth.set(0);
      byAddress.decrementAndGet();
      byUser.decrementAndGet();
    }
    return viewer;
  }

  void signUp(String address) {
    count("sign-up " + address, PER_ADDRESS);
  }

  private AtomicInteger count(String key, int limit) {
    AtomicInteger count = counts.get(key, _ -> new AtomicInteger());
    if (count.incrementAndGet() > limit) {
      throw new Refusal(
          HttpStatus.TOO_MANY_REQUESTS,
          "Too many attempts. Try again in " + WINDOW.toMinutes() + " minutes.");
    }
    return count;
  }
}
