/**
 * The test kit. With it on the test class path, a worker runs inside the application and {@link
 * dev.silovator.test.SiloTester} can be injected.
 */
@NullMarked
package dev.silovator.test;

import org.jspecify.annotations.NullMarked;
