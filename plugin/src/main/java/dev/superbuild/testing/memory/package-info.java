/** Observes tests, and remembers those that have passed for as long as their inputs are the same. */
@NullMarked
package dev.superbuild.testing.memory;

import org.jspecify.annotations.NullMarked;
