/**
 * The one active matcher: it turns events into dirty marks, checks new documents against recent
 * events, keeps the checkpoint, and hands out the builds.
 */
@NullMarked
package dev.silovator.worker.match;

import org.jspecify.annotations.NullMarked;
