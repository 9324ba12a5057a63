/** The peer of reads and pages: the same presenters behind {@code @Cacheable}. */
@NullMarked
package dev.silovator.bench.cache;

import org.jspecify.annotations.NullMarked;
