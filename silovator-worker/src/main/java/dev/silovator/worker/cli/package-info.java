/** The command line. It starts no application: it asks a worker, or for doctor the servers. */
@NullMarked
package dev.silovator.worker.cli;

import org.jspecify.annotations.NullMarked;
