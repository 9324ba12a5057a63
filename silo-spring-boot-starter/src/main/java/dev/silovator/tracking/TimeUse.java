package dev.silovator.tracking;

/** How a statement's result depends on the server's clock. */
public enum TimeUse {
  NONE,
  /** It can change at midnight in the session's time zone. */
  SESSION_DATE,
  /** It can change at midnight in UTC. */
  UTC_DATE,
  /** It can change at any moment, or at both midnights. */
  INSTANT;

  TimeUse and(TimeUse other) {
    return this == NONE ? other : other == NONE || other == this ? this : INSTANT;
  }
}
