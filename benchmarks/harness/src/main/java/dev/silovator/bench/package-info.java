/** What all benchmarks share: the run's settings, its samples and the report. */
@NullMarked
package dev.silovator.bench;

import org.jspecify.annotations.NullMarked;
