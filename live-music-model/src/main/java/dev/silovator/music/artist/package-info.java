/** Artists, and who has seen them live. */
@NullMarked
package dev.silovator.music.artist;

import org.jspecify.annotations.NullMarked;
