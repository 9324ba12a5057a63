/** Venues: their pages, forms and JSON routes. */
@NullMarked
package dev.silovator.app.venue;

import org.jspecify.annotations.NullMarked;
