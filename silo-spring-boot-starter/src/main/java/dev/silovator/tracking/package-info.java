/**
 * What a document depends on, and which documents an event reaches. {@link Analyser} turns the SQL
 * of a build into shapes and tags; {@link Walker} turns changed rows into the same tags.
 */
@NullMarked
package dev.silovator.tracking;

import org.jspecify.annotations.NullMarked;
