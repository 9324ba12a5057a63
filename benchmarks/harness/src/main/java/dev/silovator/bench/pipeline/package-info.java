/** Lag, drain and rebuild, measured by the same code for each side. It needs no Spring. */
@NullMarked
package dev.silovator.bench.pipeline;

import org.jspecify.annotations.NullMarked;
