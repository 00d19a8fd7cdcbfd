package dev.superbuild.jni;

import java.util.List;
import java.util.Optional;

/**
 * What a JNI header needs of a compiled class. Names are the JVM's, as in {@code a/b/Outer$Inner}.
 *
 * @param sourceName as Java code spells it, as in {@code a.b.Outer.Inner}; empty for a local or anonymous class
 */
record ClassFile(
        String name,
        Optional<String> sourceName,
        Optional<String> parent,
        List<Constant> constants,
        List<Method> natives) {

    /** A static field of a primitive type with a fixed value. */
    record Constant(String name, Number value) {}

    record Method(String name, String descriptor, boolean isStatic) {}
}
