/** What the bytecode scan finds in an application's code, and what it must not report. */
@NullMarked
package dev.silovator.inputs.code;

import org.jspecify.annotations.NullMarked;
