/** The peer of the pipeline: Hibernate Search, with outbox polling and a Lucene index. */
@NullMarked
package dev.silovator.bench.search;

import org.jspecify.annotations.NullMarked;
