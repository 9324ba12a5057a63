/** Wires the worker into any Spring Boot application that has the starter and presenters. */
@NullMarked
package dev.silovator.worker.autoconfigure;

import org.jspecify.annotations.NullMarked;
