/** The starter inside an application that has much of its own. */
@NullMarked
package dev.silovator.host;

import org.jspecify.annotations.NullMarked;
