package dev.silovator.app.web;

/** What a user may do. Each role includes those before it. */
public enum Role {
  /** Changes their own attendances, reviews and account. */
  USER,
  /** Changes artists, venues and concerts. */
  EDITOR,
  /** May do anything. */
  ADMIN;

  public boolean includes(Role other) {
    return compareTo(other) >= 0;
  }
}
