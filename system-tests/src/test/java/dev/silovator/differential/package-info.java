/** Generated queries and random writes, through the whole pipeline. */
@NullMarked
package dev.silovator.differential;

import org.jspecify.annotations.NullMarked;
