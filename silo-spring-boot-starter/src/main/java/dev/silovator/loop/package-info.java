/** Background threads that outlive the failure of any server, and say so once. */
@NullMarked
package dev.silovator.loop;

import org.jspecify.annotations.NullMarked;
