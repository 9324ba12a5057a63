/** Reads inside one JVM, measured by JMH. */
@NullMarked
package dev.silovator.bench.read;

import org.jspecify.annotations.NullMarked;
