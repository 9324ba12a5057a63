/**
 * Reads the stream of events, and finds the rows of entities in them. The matcher and replay share
 * it.
 */
@NullMarked
package dev.silovator.worker.log;

import org.jspecify.annotations.NullMarked;
