/**
 * MongoDB: the documents and the rules by which they are written and marked, the matcher's
 * checkpoint, the shapes, and the list of running processes.
 */
@NullMarked
package dev.silovator.store;

import org.jspecify.annotations.NullMarked;
