/** Clustered servers and large sizes. Each trial is run by name; see docs/scaling.md. */
@NullMarked
package dev.silovator.scaling;

import org.jspecify.annotations.NullMarked;
