/** Presenters that read the system clock or another input, and start. */
@NullMarked
package dev.silovator.inputs.clock;

import org.jspecify.annotations.NullMarked;
