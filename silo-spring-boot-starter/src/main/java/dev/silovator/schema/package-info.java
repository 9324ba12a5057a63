/**
 * What MySQL's catalogue says of the application's tables, and the one spelling in which a column's
 * value appears in events and tags. Capture and tracking agree because both go through this
 * package.
 */
@NullMarked
package dev.silovator.schema;

import org.jspecify.annotations.NullMarked;
