/**
 * Delivers row changes to {@link dev.silovator.SiloListener} methods. The matcher queues them in
 * MongoDB before it advances its checkpoint, and each listener consumes its own queue.
 */
@NullMarked
package dev.silovator.worker.listener;

import org.jspecify.annotations.NullMarked;
