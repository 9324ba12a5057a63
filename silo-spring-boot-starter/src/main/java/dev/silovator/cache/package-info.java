/**
 * Bypasses the application's Spring and Hibernate caches while a presenter is computed. A cached
 * value belongs to no snapshot, and reading it runs no SQL from which to record a dependency.
 */
@NullMarked
package dev.silovator.cache;

import org.jspecify.annotations.NullMarked;
