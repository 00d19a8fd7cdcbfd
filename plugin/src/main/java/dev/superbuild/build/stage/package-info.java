/** Stages, the dists made of them, and the folder of the whole SDK. */
@NullMarked
package dev.superbuild.build.stage;

import org.jspecify.annotations.NullMarked;
