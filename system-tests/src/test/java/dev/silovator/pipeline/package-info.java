/** From a commit to the documents. */
@NullMarked
package dev.silovator.pipeline;

import org.jspecify.annotations.NullMarked;
