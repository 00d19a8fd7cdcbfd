/** What a build depends on: the observer, the meaning of its logs, and the present value of each input. */
@NullMarked
package dev.superbuild.build.inputs;

import org.jspecify.annotations.NullMarked;
