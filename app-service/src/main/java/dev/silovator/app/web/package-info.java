/** What every page and route shares: the viewer, the page frame, forms, and error responses. */
@NullMarked
package dev.silovator.app.web;

import org.jspecify.annotations.NullMarked;
