/** Stores of finished stages: a folder on this machine, and a Maven repository. */
@NullMarked
package dev.superbuild.cache;

import org.jspecify.annotations.NullMarked;
