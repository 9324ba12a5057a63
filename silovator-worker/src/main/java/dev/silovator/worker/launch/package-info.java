/** The entry point of the executable jar. */
@NullMarked
package dev.silovator.worker.launch;

import org.jspecify.annotations.NullMarked;
