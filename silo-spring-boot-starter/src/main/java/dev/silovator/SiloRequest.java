package dev.silovator;

import java.time.Duration;
import java.util.Optional;

/** What the current HTTP request has read from silos so far. Inject it. */
public interface SiloRequest {

  /** Returns the least welcome source among the reads, or empty if there was none. */
  Optional<SiloSource> source();

  /** Returns the time spent in those reads. */
  Duration elapsed();
}
