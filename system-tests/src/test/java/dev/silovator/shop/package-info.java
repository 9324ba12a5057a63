/** A second domain, with the mappings and kinds of presenter that the first lacks. */
@NullMarked
package dev.silovator.shop;

import org.jspecify.annotations.NullMarked;
