/** Users as the public sees them: their pages and JSON routes. */
@NullMarked
package dev.silovator.app.user;

import org.jspecify.annotations.NullMarked;
