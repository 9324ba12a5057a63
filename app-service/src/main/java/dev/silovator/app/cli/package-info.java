/** The commands of the site's jar: seed, demo and import. They start no Spring context. */
@NullMarked
package dev.silovator.app.cli;

import org.jspecify.annotations.NullMarked;
