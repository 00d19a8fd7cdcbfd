/** Proposes a manifest, a descriptor and a POM for an existing tree of CMake projects. */
@NullMarked
package dev.superbuild.scaffold;

import org.jspecify.annotations.NullMarked;
