/** The worker's HTTP API and its console, both under {@code /silo/}. */
@NullMarked
package dev.silovator.worker.console;

import org.jspecify.annotations.NullMarked;
