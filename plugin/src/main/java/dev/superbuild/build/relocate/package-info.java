/** Makes installed files work wherever the SDK lies. */
@NullMarked
package dev.superbuild.build.relocate;

import org.jspecify.annotations.NullMarked;
