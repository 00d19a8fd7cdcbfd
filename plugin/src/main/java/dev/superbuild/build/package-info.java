/** The session of a Maven run, which schedules the subprojects and keeps, restores or builds the stage of each. */
@NullMarked
package dev.superbuild.build;

import org.jspecify.annotations.NullMarked;
