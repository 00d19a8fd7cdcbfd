/** Configure, compile and install, as a build system does them. */
@NullMarked
package dev.superbuild.build.steps;

import org.jspecify.annotations.NullMarked;
