/** Venues and their pages. */
@NullMarked
package dev.silovator.music.venue;

import org.jspecify.annotations.NullMarked;
