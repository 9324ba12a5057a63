/**
 * Runs presenters against one snapshot of MySQL and records what they read. Readers and workers
 * build with this same code.
 */
@NullMarked
package dev.silovator.build;

import org.jspecify.annotations.NullMarked;
