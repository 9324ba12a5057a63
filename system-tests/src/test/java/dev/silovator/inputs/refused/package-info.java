/** Presenters whose untracked inputs fail the start. */
@NullMarked
package dev.silovator.inputs.refused;

import org.jspecify.annotations.NullMarked;
