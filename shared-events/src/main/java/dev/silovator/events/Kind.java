package dev.silovator.events;

import java.util.Locale;

/** What an event says happened. */
public enum Kind {
  CREATE,
  UPDATE,
  DELETE,
  /** Any row of the table may have changed or, where no table is named, of any table. */
  RESET,
  /** As {@link #RESET}, and the definition of the table or view may have changed too. */
  SCHEMA,
  /** Nothing changed in this database up to the event's position. */
  HEARTBEAT;

  /** Returns the name used in JSON and in routing keys. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
