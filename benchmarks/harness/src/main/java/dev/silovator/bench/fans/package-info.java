/** Our side of the pipeline and write benchmarks: a silo of names and fan counts. */
@NullMarked
package dev.silovator.bench.fans;

import org.jspecify.annotations.NullMarked;
