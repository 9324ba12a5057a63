/** Publishes the binary log's events to RabbitMQ, from one instance at a time. */
@NullMarked
package dev.silovator.publish;

import org.jspecify.annotations.NullMarked;
