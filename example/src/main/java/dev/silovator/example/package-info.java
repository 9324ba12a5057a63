/**
 * A whole application on silos, with the worker inside it: two entities, one presenter, one route.
 */
@NullMarked
package dev.silovator.example;

import org.jspecify.annotations.NullMarked;
