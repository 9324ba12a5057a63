/** What an operator can see: the pipeline's stages, each silo's figures, and single documents. */
@NullMarked
package dev.silovator.worker.status;

import org.jspecify.annotations.NullMarked;
