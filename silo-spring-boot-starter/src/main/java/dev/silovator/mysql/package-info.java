/**
 * The library's own connections to MySQL, and what it asks of the server itself: GTID sets,
 * positions and named locks.
 */
@NullMarked
package dev.silovator.mysql;

import org.jspecify.annotations.NullMarked;
