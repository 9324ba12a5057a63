/**
 * Analyses the application's bytecode at startup, to find the inputs of a presenter that SQL
 * tracking does not record: the system clock, the caller's context, other threads and systems.
 */
@NullMarked
package dev.silovator.scan;

import org.jspecify.annotations.NullMarked;
