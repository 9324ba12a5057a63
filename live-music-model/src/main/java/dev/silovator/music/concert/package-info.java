/** Concerts, with their line-ups, attendances and reviews. */
@NullMarked
package dev.silovator.music.concert;

import org.jspecify.annotations.NullMarked;
