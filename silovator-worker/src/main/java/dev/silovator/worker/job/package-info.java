/**
 * Long operations: rebuilds, fills, replays and audits. Each is a record in MongoDB from which any
 * worker takes the next chunk of keys, so it is shared, survives a crash, and holds a chunk in
 * memory at a time.
 */
@NullMarked
package dev.silovator.worker.job;

import org.jspecify.annotations.NullMarked;
