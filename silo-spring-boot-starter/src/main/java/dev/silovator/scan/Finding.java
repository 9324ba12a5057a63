package dev.silovator.scan;

import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An input other than SQL that the scanned code can read.
 *
 * @param kind the category of the input
 * @param source the method, field or class that provides it
 * @param callChain the stack frames from the entry point to the read
 * @param zone the zone of a {@link Kind#SYSTEM_DATE}, or null if it is not a constant
 */
public record Finding(Kind kind, String source, List<String> callChain, @Nullable ZoneId zone) {

  /** The categories of input. */
  public enum Kind {
    SYSTEM_DATE("reads the system date"),
    SYSTEM_TIME("reads the system time"),
    CALLER_CONTEXT("reads the caller's context"),
    THREAD("uses another thread"),
    NETWORK("calls another system"),
    FILE("reads a file"),
    OTHER_STORE("reads another data store"),
    CACHE("reads an in-memory cache of query results");

    private final String description;

    Kind(String description) {
      this.description = description;
    }

    boolean isClock() {
      return this == SYSTEM_DATE || this == SYSTEM_TIME;
    }
  }

  /** Returns one line with the kind, the source and the call chain. */
  public String describe() {
    String zoneSuffix =
        kind == Kind.SYSTEM_DATE ? " in " + (zone == null ? "a variable zone" : zone) : "";
    return "%s%s (%s) at %s"
        .formatted(kind.description, zoneSuffix, source, String.join(" -> ", callChain));
  }
}
