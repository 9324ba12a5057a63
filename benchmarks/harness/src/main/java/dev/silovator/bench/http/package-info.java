/** The site over HTTP, measured by wrk. */
@NullMarked
package dev.silovator.bench.http;

import org.jspecify.annotations.NullMarked;
