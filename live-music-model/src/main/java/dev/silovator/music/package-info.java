/**
 * The live-music model: entities, their tables, and the presenters of every page. It holds no
 * invalidation code; what a document depends on is recorded from its SQL.
 */
@NullMarked
package dev.silovator.music;

import org.jspecify.annotations.NullMarked;
