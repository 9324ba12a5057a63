/**
 * The worker, which knows no domain at compile time. On the class path of an application with
 * presenters it starts by itself, in that process or a second one.
 */
@NullMarked
package dev.silovator.worker;

import org.jspecify.annotations.NullMarked;
