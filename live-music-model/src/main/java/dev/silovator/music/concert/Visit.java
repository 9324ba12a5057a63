package dev.silovator.music.concert;

/** What one user has said of one concert: the part of its page that differs by who is signed in. */
public interface Visit {
  boolean attended();

  boolean reviewed();
}
