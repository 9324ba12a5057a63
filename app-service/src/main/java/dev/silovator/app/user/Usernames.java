package dev.silovator.app.user;

/** What a username may be. It is ASCII, so that no two that look alike belong to two people. */
public final class Usernames {
  static final String PATTERN = "[A-Za-z0-9][A-Za-z0-9._@+-]{0,63}";
  public static final String RULE =
      "must be 1 to 64 letters, digits or . _ @ + -, beginning with a letter or digit";

  private Usernames() {}

  public static boolean isValid(String username) {
    return username.matches(PATTERN);
  }
}
