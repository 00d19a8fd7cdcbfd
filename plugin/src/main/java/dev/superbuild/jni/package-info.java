/** A native build inside a Java project: headers in, and libraries out to the tests and the jar. */
@NullMarked
package dev.superbuild.jni;

import org.jspecify.annotations.NullMarked;
