/** The {@code silo.*} settings, as validated records. */
@NullMarked
package dev.silovator.settings;

import org.jspecify.annotations.NullMarked;
