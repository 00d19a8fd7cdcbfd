/** Finds dependencies that the manifest does not declare. */
@NullMarked
package dev.superbuild.build.checks;

import org.jspecify.annotations.NullMarked;
