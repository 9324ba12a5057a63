/** Background checks of the servers and the pipeline, whose findings go to the log and health. */
@NullMarked
package dev.silovator.health;

import org.jspecify.annotations.NullMarked;
