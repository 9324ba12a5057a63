/**
 * Imports concert histories from Songkick JSON and from CSV or TSV logs, and exports them. Every
 * file is read and checked before the first write, and the writes are one transaction.
 */
@NullMarked
package dev.silovator.app.history;

import org.jspecify.annotations.NullMarked;
