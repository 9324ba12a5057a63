/** The ways in: the home page, search, and paged lists. */
@NullMarked
package dev.silovator.app.browse;

import org.jspecify.annotations.NullMarked;
