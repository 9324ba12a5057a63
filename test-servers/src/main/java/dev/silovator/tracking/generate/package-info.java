/**
 * Seeded queries and writes over one small schema, for tests that compare tracked results with
 * fresh ones. Values come from a handful, so that most writes matter to some query.
 */
@NullMarked
package dev.silovator.tracking.generate;

import org.jspecify.annotations.NullMarked;
