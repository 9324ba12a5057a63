/**
 * The live-music site. Its pages read presenters, its writes go to MySQL, and nothing in between is
 * invalidated by hand.
 */
@NullMarked
package dev.silovator.app;

import org.jspecify.annotations.NullMarked;
