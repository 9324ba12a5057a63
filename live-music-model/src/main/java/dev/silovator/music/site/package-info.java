/**
 * Site-wide presenters. They read whole tables, so the costly ones are rebuilt at most once in an
 * interval, and say so.
 */
@NullMarked
package dev.silovator.music.site;

import org.jspecify.annotations.NullMarked;
