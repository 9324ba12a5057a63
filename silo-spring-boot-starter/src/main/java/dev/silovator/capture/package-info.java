/**
 * Turns MySQL's binary log into chained events, and checks that a server logs what that needs. It
 * knows nothing of RabbitMQ, checkpoints or reconnecting.
 */
@NullMarked
package dev.silovator.capture;

import org.jspecify.annotations.NullMarked;
