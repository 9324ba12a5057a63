/**
 * Wires the library into a Spring Boot application. It only wires: no bean of the application's own
 * Jackson, MongoDB or RabbitMQ is touched.
 */
@NullMarked
package dev.silovator.autoconfigure;

import org.jspecify.annotations.NullMarked;
