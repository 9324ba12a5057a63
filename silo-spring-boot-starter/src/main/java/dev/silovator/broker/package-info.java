/**
 * RabbitMQ: connections, the exchanges and the stream, and the notices that keep each instance's
 * memory right.
 */
@NullMarked
package dev.silovator.broker;

import org.jspecify.annotations.NullMarked;
