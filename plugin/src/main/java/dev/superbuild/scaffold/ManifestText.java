package dev.superbuild.scaffold;

import static java.util.stream.Collectors.joining;

import dev.superbuild.files.PathNames;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Words the proposed {@code superbuild.toml}, with the reason beside each thing that was worked out. */
record ManifestText(
        SourceTree tree, Path manifestFolder, Map<String, Candidate> subprojects, Dependencies dependencies) {

    String write(Map<Path, String> leftOut) {
        TomlText toml = new TomlText()
                .comment(
                        "The CMake projects of this SDK. \"mvn superbuild:plan\" shows their order; \"mvn verify\" builds,")
                .comment(
                        "packs and checks them. Each subproject can find its runtime_deps, and they ship beside it. Move a")
                .comment("tool, or anything else that only the build needs, to build_deps.")
                .line("")
                .line("[build]")
                .line("type = \"Release\"");
        if (!dependencies.isEmpty()) {
            toml.list(
                    "cmake_args",
                    Map.of(
                            "-DCMAKE_POSITION_INDEPENDENT_CODE=ON",
                            "one's static library may go into another's shared one"));
        }
        subprojects.forEach((name, candidate) -> subproject(toml.line(""), name, candidate));
        systemLibraries(toml);
        if (!leftOut.isEmpty()) {
            toml.line("").comment("Left out. To build one, give it a table here and in a descriptor.");
            leftOut.forEach((folder, reason) -> toml.comment("  " + source(folder) + ": " + reason));
        }
        if (!tree.warnings().isEmpty()) {
            toml.line("").comment("To check:");
            tree.warnings().forEach(warning -> toml.comment("  " + warning));
        }
        return toml.toString();
    }

    private void subproject(TomlText toml, String name, Candidate candidate) {
        candidate.notes().forEach(toml::comment);
        String fromHost = dependencies.leftToHost(name).stream()
                .filter(search -> search.kind() != Search.Kind.LINK)
                .map(Search::name)
                .distinct()
                .collect(joining(", "));
        if (!fromHost.isEmpty()) {
            toml.comment("It may look for these, which no subproject has: " + fromHost + ".");
        }
        toml.line("[subprojects." + TomlText.key(name) + "]").line("source = " + source(candidate));
        candidate
                .writesToSource()
                .ifPresent(place -> toml.line("copy_source = true", place + " writes to the source folder"));
        Map<String, String> arguments = new LinkedHashMap<>();
        candidate.arguments().forEach((argument, reason) -> arguments.put(literal(argument), reason));
        toml.list("cmake_args", arguments)
                .list("runtime_deps", reasons(dependencies.of(name), ""))
                .list("system_packages", reasons(dependencies.cutFrom(name), "; a dependency would close a cycle"));
    }

    private static Map<String, String> reasons(List<Dependencies.Edge> edges, String ending) {
        Map<String, String> reasons = new LinkedHashMap<>();
        for (Dependencies.Edge edge : edges) {
            String rivals = edge.rivals().isEmpty() ? "" : "; also offered by " + String.join(", ", edge.rivals());
            reasons.put(
                    edge.to(),
                    edge.search().describe() + ", at " + edge.search().position() + rivals + ending);
        }
        return reasons;
    }

    private void systemLibraries(TomlText toml) {
        Map<String, String> libraries = new TreeMap<>();
        for (String name : subprojects.keySet()) {
            for (Search search : dependencies.leftToHost(name)) {
                WellKnown.sharedLibraries(search)
                        .forEach(glob -> libraries.putIfAbsent(glob, name + " looks for " + search.describe()));
            }
        }
        if (!libraries.isEmpty()) {
            toml.line("")
                    .comment("The SDK may need these from its users' systems. Remove each that it must do without.")
                    .line("[verify]")
                    .list("system_libraries", libraries);
        }
    }

    private String source(Candidate candidate) {
        return candidate.download().isEmpty()
                ? TomlText.string(literal(source(candidate.folder())))
                : candidate.download().entrySet().stream()
                        .map(key -> key.getKey() + " = " + TomlText.string(literal(key.getValue())))
                        .collect(joining(", ", "{ ", " }"));
    }

    private String source(Path folder) {
        return folder.equals(manifestFolder) ? "." : PathNames.text(manifestFolder.relativize(folder));
    }

    private static String literal(String value) {
        return value.replace("${", "$${");
    }
}
