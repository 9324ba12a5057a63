/** Accounts: who a request comes from, what they may do, and the pages that manage both. */
@NullMarked
package dev.silovator.app.security;

import org.jspecify.annotations.NullMarked;
