package dev.silovator.settings;

import java.time.Duration;

/** Checks of settings, which name the setting, its value and what to use. */
public final class Settings {
  private Settings() {}

  public static void positive(String name, long value) {
    require(value > 0, name, value, "1 or more");
  }

  public static void atLeast(String name, Duration value, Duration least) {
    require(
        value.compareTo(least) >= 0,
        name,
        value.toMillis() + "ms",
        least.toMillis() + "ms or more");
  }

  public static void require(boolean valid, String name, Object value, String remedy) {
    if (!valid) {
      throw new IllegalArgumentException(name + " is " + value + "; use " + remedy + ".");
    }
  }
}
