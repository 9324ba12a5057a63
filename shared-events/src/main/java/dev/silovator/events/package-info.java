/**
 * The messages that carry MySQL's changes over RabbitMQ, their JSON form, and the AMQP names.
 * Anyone who binds a queue to the event exchange can read them with this module alone.
 */
@NullMarked
package dev.silovator.events;

import org.jspecify.annotations.NullMarked;
