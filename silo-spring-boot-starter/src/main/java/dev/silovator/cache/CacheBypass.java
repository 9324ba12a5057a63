package dev.silovator.cache;

import java.util.function.Supplier;

/** The scope in which the current thread neither reads nor writes the application's caches. */
public final class CacheBypass {
  private static final ScopedValue<Boolean> ACTIVE = ScopedValue.newInstance();

  private CacheBypass() {}

  /** Returns the result of {@code task}, for which every cache is empty and discards writes. */
  public static <T> T callWithoutCaches(Supplier<T> task) {
    return ScopedValue.where(ACTIVE, true).call(task::get);
  }

  static boolean isActive() {
    return ACTIVE.isBound();
  }
}
