/** Names stages by their inputs, and moves them to and from the stores. */
@NullMarked
package dev.superbuild.build.cache;

import org.jspecify.annotations.NullMarked;
