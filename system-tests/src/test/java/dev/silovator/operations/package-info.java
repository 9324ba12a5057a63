/** What an operator does: jobs, audits, deploys, failures, the command line and the console. */
@NullMarked
package dev.silovator.operations;

import org.jspecify.annotations.NullMarked;
