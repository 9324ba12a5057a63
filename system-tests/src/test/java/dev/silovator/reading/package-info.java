/** What readers get, from which tier, and at what cost. */
@NullMarked
package dev.silovator.reading;

import org.jspecify.annotations.NullMarked;
