/**
 * All that an application imports: {@link dev.silovator.Presenter} declares a silo and {@link
 * dev.silovator.Silo} reads it. The packages below this one are internal and change without notice.
 */
@NullMarked
package dev.silovator;

import org.jspecify.annotations.NullMarked;
