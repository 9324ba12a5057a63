/** A small domain for tests, with a gate in each presenter. */
@NullMarked
package dev.silovator.gigs;

import org.jspecify.annotations.NullMarked;
