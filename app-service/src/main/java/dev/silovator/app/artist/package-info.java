/** Artists: their pages, forms and JSON routes. */
@NullMarked
package dev.silovator.app.artist;

import org.jspecify.annotations.NullMarked;
