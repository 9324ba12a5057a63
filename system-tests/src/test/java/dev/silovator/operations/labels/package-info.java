/** An application in several releases, chosen by profile and setting. */
@NullMarked
package dev.silovator.operations.labels;

import org.jspecify.annotations.NullMarked;
