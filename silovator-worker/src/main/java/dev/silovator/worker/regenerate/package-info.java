/**
 * Builds the documents that the matcher hands out, in its own process or through the work queue.
 */
@NullMarked
package dev.silovator.worker.regenerate;

import org.jspecify.annotations.NullMarked;
