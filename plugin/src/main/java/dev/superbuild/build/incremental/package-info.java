/** Keeps a build folder equal to a clean one, redoing only the commands whose inputs have changed. */
@NullMarked
package dev.superbuild.build.incremental;

import org.jspecify.annotations.NullMarked;
