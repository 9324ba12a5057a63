/** Users and their gigographies. */
@NullMarked
package dev.silovator.music.user;

import org.jspecify.annotations.NullMarked;
