/**
 * Serves presenters from memory, else MongoDB, else the model. Every read has a floor, the later of
 * the caller's last commit and the position of {@code max-staleness} ago, and all three tiers pass
 * that one test.
 */
@NullMarked
package dev.silovator.read;

import org.jspecify.annotations.NullMarked;
