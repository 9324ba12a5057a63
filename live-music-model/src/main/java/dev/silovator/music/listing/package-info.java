/** Lists that several pages show, cut into pages so that no document grows with history. */
@NullMarked
package dev.silovator.music.listing;

import org.jspecify.annotations.NullMarked;
