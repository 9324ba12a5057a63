package dev.silovator.tracking;

import java.util.Map;
import java.util.Set;

/**
 * What a round of events reaches.
 *
 * @param tagsBySilo the anchor tags, and the ids of shapes that are reached whole; no set is empty
 * @param queried whether a walk read rows from MySQL, and so saw it later than the events
 * @param rewrittenTables tables in which a foreign-key action may have updated rows without an
 *     event
 */
public record Reach(
    Map<String, Set<Long>> tagsBySilo, boolean queried, Set<String> rewrittenTables) {}
