package dev.silovator;

/**
 * Carries "read your own writes" from one thread or process to another. Within a thread, and across
 * HTTP requests, that happens by itself. Inject it.
 */
public interface SiloPosition {

  /** Returns a position that includes every commit that has returned so far, by anyone. */
  long current();

  /** Makes this thread's reads include every commit up to a position from {@link #current()}. */
  void readAtLeast(long position);
}
