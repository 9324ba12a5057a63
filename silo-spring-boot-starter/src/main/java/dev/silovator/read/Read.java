package dev.silovator.read;

import dev.silovator.SiloSource;

/**
 * The answer to one read.
 *
 * @param entry the presenter
 * @param source where it came from
 */
record Read(Entry entry, SiloSource source) {}
