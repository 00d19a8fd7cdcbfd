package dev.superbuild.jni;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** One class's JNI header, with the file name, macros and declarations that {@code javac -h} gives it. */
record Header(CompiledClass type, Classes classes) {
    private static final Pattern TYPE = Pattern.compile("\\[*(?:L[^;]*;|[A-Z])");

    private static final Map<Character, String> PRIMITIVES = Map.of(
            'Z', "jboolean",
            'B', "jbyte",
            'C', "jchar",
            'S', "jshort",
            'I', "jint",
            'J', "jlong",
            'F', "jfloat",
            'D', "jdouble",
            'V', "void");

    private static final Map<Character, String> IN_FUNCTION = Map.of('/', "_", '_', "_1", ';', "_2", '[', "_3");
    private static final Map<Character, String> IN_CLASS = Map.of('.', "_", '_', "_", '$', "__");
    private static final Map<Character, String> IN_FIELD = Map.of('_', "_");

    String fileName() {
        return type.name().replaceAll("[/$]", "_") + ".h";
    }

    String text() throws IOException {
        String prefix = escape(type.sourceName().orElseThrow(), IN_CLASS);
        StringBuilder body = new StringBuilder();
        for (CompiledClass owner : classes.lineage(type.name())) {
            for (CompiledClass.Constant constant : owner.constants()) {
                String macro = prefix + "_" + escape(constant.name(), IN_FIELD);
                body.append("#undef %1$s\n#define %1$s %2$s\n".formatted(macro, literal(constant.value())));
            }
        }
        for (CompiledClass.Method method : type.natives()) {
            body.append(declaration(method));
        }
        return """
                /* Generated from a compiled class. Edits are lost. */
                #include <jni.h>

                #ifndef _Included_%1$s
                #define _Included_%1$s
                #ifdef __cplusplus
                extern "C" {
                #endif
                %2$s
                #ifdef __cplusplus
                }
                #endif
                #endif
                """.formatted(prefix, body);
    }

    private String declaration(CompiledClass.Method method) throws IOException {
        List<String> types = TYPE.matcher(method.descriptor())
                .results()
                .map(MatchResult::group)
                .toList();
        List<String> arguments = types.subList(0, types.size() - 1);
        String function = "Java_" + escape(type.name(), IN_FUNCTION) + "_" + escape(method.name(), IN_FUNCTION);
        if (type.natives().stream().anyMatch(other -> other.name().equals(method.name()) && !other.equals(method))) {
            function += "__" + escape(String.join("", arguments), IN_FUNCTION);
        }
        List<String> parameters = new ArrayList<>(List.of("JNIEnv *", method.isStatic() ? "jclass" : "jobject"));
        for (String argument : arguments) {
            parameters.add(cType(argument));
        }
        return "\nJNIEXPORT %s JNICALL %s\n  (%s);\n"
                .formatted(cType(types.getLast()), function, String.join(", ", parameters));
    }

    private String cType(String descriptor) throws IOException {
        if (descriptor.length() <= 2) {
            String primitive = requireNonNull(PRIMITIVES.get(descriptor.charAt(descriptor.length() - 1)));
            return descriptor.startsWith("[") ? primitive + "Array" : primitive;
        }
        if (descriptor.startsWith("[")) {
            return "jobjectArray";
        }
        List<String> lineage = classes.lineage(descriptor.substring(1, descriptor.length() - 1)).stream()
                .map(CompiledClass::name)
                .toList();
        return lineage.contains("java/lang/String")
                ? "jstring"
                : lineage.contains("java/lang/Class")
                        ? "jclass"
                        : lineage.contains("java/lang/Throwable") ? "jthrowable" : "jobject";
    }

    private static String literal(Number value) {
        if (value instanceof Float || value instanceof Double) {
            String number = value.toString();
            boolean infinite = number.endsWith("Infinity");
            return number.replace("Infinity", "Inf") + (value instanceof Float ? "f" : infinite ? "D" : "");
        }
        return value + (value instanceof Long ? "LL" : "L");
    }

    private static String escape(String name, Map<Character, String> special) {
        return name.chars()
                .mapToObj(c -> c < 128 && Character.isLetterOrDigit(c)
                        ? Character.toString(c)
                        : special.getOrDefault((char) c, "_0%04x".formatted(c)))
                .collect(joining());
    }
}
