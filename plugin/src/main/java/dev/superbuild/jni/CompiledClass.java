package dev.superbuild.jni;

import static java.lang.classfile.ClassFile.latestMajorVersion;

import java.io.IOException;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.FieldModel;
import java.lang.classfile.attribute.InnerClassInfo;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.reflect.AccessFlag;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a JNI header needs of a compiled class. Names are the JVM's, as in {@code a/b/Outer$Inner}.
 *
 * @param sourceName as Java code spells it, as in {@code a.b.Outer.Inner}; empty for a local or anonymous class
 */
record CompiledClass(
        String name,
        Optional<String> sourceName,
        Optional<String> parent,
        List<Constant> constants,
        List<Method> natives) {
    private static final int PLACE_OF_VERSION = 6;

    /** A static field of a primitive type with a fixed value. */
    record Constant(String name, Number value) {}

    record Method(String name, String descriptor, boolean isStatic) {}

    /** The class is not loaded, so its dependencies do not matter. */
    static CompiledClass read(byte[] bytes) throws IOException {
        try {
            // A toolchain may be newer than the JDK that runs Maven, and names and constants are the same in every
            // version.
            ByteBuffer.wrap(bytes).putShort(PLACE_OF_VERSION, (short) latestMajorVersion());
            return of(ClassFile.of().parse(bytes));
        } catch (IllegalArgumentException | IndexOutOfBoundsException damage) {
            throw new IOException("it is cut short or damaged", damage);
        }
    }

    private static CompiledClass of(ClassModel model) {
        Map<String, InnerClassInfo> nestings = new HashMap<>();
        model.findAttribute(Attributes.innerClasses())
                .ifPresent(table -> table.classes()
                        .forEach(nested -> nestings.put(nested.innerClass().asInternalName(), nested)));
        String name = model.thisClass().asInternalName();
        return new CompiledClass(
                name,
                sourceName(name, nestings),
                model.superclass().map(ClassEntry::asInternalName),
                model.fields().stream()
                        .flatMap(field -> constantOf(field).stream())
                        .toList(),
                model.methods().stream()
                        .filter(method -> method.flags().has(AccessFlag.NATIVE))
                        .map(method -> new Method(
                                method.methodName().stringValue(),
                                method.methodType().stringValue(),
                                method.flags().has(AccessFlag.STATIC)))
                        .toList());
    }

    private static Optional<Constant> constantOf(FieldModel field) {
        return field.findAttribute(Attributes.constantValue())
                .filter(_ -> field.flags().has(AccessFlag.STATIC))
                .flatMap(value -> value.constant().constantValue() instanceof Number number
                        ? Optional.of(new Constant(field.fieldName().stringValue(), number))
                        : Optional.empty());
    }

    private static Optional<String> sourceName(String name, Map<String, InnerClassInfo> nestings) {
        InnerClassInfo nesting = nestings.remove(name);
        return nesting == null
                ? Optional.of(name.replace('/', '.'))
                : nesting.outerClass()
                        .flatMap(outer -> sourceName(outer.asInternalName(), nestings))
                        .flatMap(outer -> nesting.innerName().map(inner -> outer + "." + inner.stringValue()));
    }
}
