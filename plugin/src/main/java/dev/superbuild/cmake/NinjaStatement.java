package dev.superbuild.cmake;

import dev.superbuild.files.PathNames;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One {@code build} statement. Paths are absolute.
 *
 * @param after the order-only inputs, which the command waits for but is not said to read
 */
public record NinjaStatement(
        String rule, List<String> outputs, List<String> inputs, List<String> after, Map<String, String> variables) {

    private static final List<String> COMMAND_VARIABLES = List.of(
            "COMMAND",
            "DEFINES",
            "INCLUDES",
            "FLAGS",
            "LANGUAGE_COMPILE_FLAGS",
            "LINK_FLAGS",
            "LINK_PATH",
            "LINK_LIBRARIES",
            "PRE_LINK",
            "POST_BUILD");

    /** Nothing for an alias, and for CMake's own utilities such as {@code install}. */
    public Optional<Edge.Kind> kind() {
        if (rule.equals("CUSTOM_COMMAND")) {
            return output().endsWith(".util") ? Optional.empty() : Optional.of(Edge.Kind.CUSTOM);
        }
        if (rule.contains("_LINKER__") || isSymlink()) {
            return Optional.of(Edge.Kind.LINK);
        }
        return rule.contains("__") ? Optional.of(Edge.Kind.COMPILE) : Optional.empty();
    }

    public boolean is(Edge.Kind wanted) {
        return kind().orElse(null) == wanted;
    }

    public boolean isAlias() {
        return rule.equals("phony");
    }

    public boolean isSymlink() {
        return rule.startsWith("CMAKE_SYMLINK_");
    }

    public boolean linksProgram() {
        return rule.contains("_EXECUTABLE_LINKER__");
    }

    public boolean linksModule() {
        return rule.contains("_MODULE_LIBRARY_LINKER__");
    }

    public boolean linksSharedLibrary() {
        return rule.contains("_SHARED_LIBRARY_LINKER__");
    }

    public String output() {
        return outputs.getFirst();
    }

    /** Empty if it is not set. */
    public String variable(String name) {
        return variables.getOrDefault(name, "");
    }

    /** The CMake target of a compile or link statement. */
    public String target() {
        String folder = variable("OBJECT_DIR");
        int end = folder.lastIndexOf(".dir");
        return end < 0 ? "" : PathNames.fileName(folder.substring(0, end));
    }

    /** Its flags or command line, without the rule's fixed part. */
    public String command() {
        StringBuilder command = new StringBuilder();
        for (String name : COMMAND_VARIABLES) {
            String value = variables.get(name);
            if (value != null) {
                command.append(value).append(' ');
            }
        }
        return command.toString();
    }
}
