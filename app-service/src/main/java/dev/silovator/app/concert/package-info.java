/** Concerts, attendances and reviews: their pages, forms and JSON routes. */
@NullMarked
package dev.silovator.app.concert;

import org.jspecify.annotations.NullMarked;
