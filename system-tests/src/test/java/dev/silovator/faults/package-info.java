/** The promises while processes, servers and connections fail. */
@NullMarked
package dev.silovator.faults;

import org.jspecify.annotations.NullMarked;
