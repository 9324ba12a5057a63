/** Runs applications and workers in this JVM, on real servers. */
@NullMarked
package dev.silovator.harness;

import org.jspecify.annotations.NullMarked;
