/**
 * What {@link dev.silovator.Presenter} classes declare, checked once at start so that a mistake
 * fails there with its fix.
 */
@NullMarked
package dev.silovator.definition;

import org.jspecify.annotations.NullMarked;
