/**
 * How presenters' values and keys are written to documents and read back. The declared Java types
 * alone decide what is read; a document can only select among the subtypes that a sealed interface
 * permits.
 */
@NullMarked
package dev.silovator.codec;

import org.jspecify.annotations.NullMarked;
