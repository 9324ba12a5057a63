package dev.silovator;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;

/**
 * The time, as a dependency of the document being built. A presenter takes it as a constructor
 * parameter. Reading it makes the document due when the value read changes; a presenter that knows
 * better says so, which keeps midnight from rebuilding every document.
 */
public interface SiloTime {

  /** Returns the date in UTC, and makes the document due at the next midnight there. */
  default LocalDate today() {
    return today(ZoneOffset.UTC);
  }

  /** Returns the date in a zone, and makes the document due at the next midnight there. */
  LocalDate today(ZoneId zone);

  /** Returns the instant, and makes the document due after {@code silo.max-staleness}. */
  Instant now();

  /**
   * States when the passing of time next changes any field of this presenter. It replaces what the
   * presenter's readings of the time implied, in Java or SQL. The earliest statement counts.
   */
  void changesAt(Instant instant);

  /** States that, with the rows as they are, the passing of time changes no field. */
  void neverChanges();
}
