/** Real MySQL, MongoDB and RabbitMQ servers for tests. Start at {@link TestServers}. */
@NullMarked
package dev.silovator.servers;

import org.jspecify.annotations.NullMarked;
