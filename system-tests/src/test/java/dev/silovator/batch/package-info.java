/** Presenters that share their queries. */
@NullMarked
package dev.silovator.batch;

import org.jspecify.annotations.NullMarked;
