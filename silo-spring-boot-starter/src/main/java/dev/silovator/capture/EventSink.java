package dev.silovator.capture;

import dev.silovator.events.Event;
import java.io.IOException;

/**
 * Takes a tail's events in order, on the thread that runs the tail. Blocking holds the tail back.
 */
@FunctionalInterface
public interface EventSink {
  /** Takes the next event. An exception ends the tail. */
  void accept(Event event) throws IOException;
}
