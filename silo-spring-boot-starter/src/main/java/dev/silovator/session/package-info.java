/**
 * Gives a build's connection the MySQL session that the application's data source would give its
 * tenant, and rejects sessions that depend on a caller that a build does not have.
 */
@NullMarked
package dev.silovator.session;

import org.jspecify.annotations.NullMarked;
