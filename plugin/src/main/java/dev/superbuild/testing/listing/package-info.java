/** The tests that ctest lists, and what ties them together. */
@NullMarked
package dev.superbuild.testing.listing;

import org.jspecify.annotations.NullMarked;
