/**
 * The servlet filters that carry positions between requests, say where presenters came from, and
 * answer from cached bytes.
 */
@NullMarked
package dev.silovator.web;

import org.jspecify.annotations.NullMarked;
