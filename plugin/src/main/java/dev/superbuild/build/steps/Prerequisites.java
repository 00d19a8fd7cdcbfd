package dev.superbuild.build.steps;

import dev.superbuild.build.stage.StageRecord;
import dev.superbuild.cmake.Arguments;
import dev.superbuild.cmake.ProjectStart;
import dev.superbuild.diagnostics.Problems;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.FileStat;
import dev.superbuild.files.PathNames;
import dev.superbuild.plan.PlannedSubproject;
import dev.superbuild.process.Programs;
import dev.superbuild.process.Version;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds an old CMake or a missing compiler before any subproject starts, which may be hours before the one that needs it. */
public final class Prerequisites {
    /** For each language: its variable, its name, and the programs that CMake tries. */
    private static final Map<String, Compiler> COMPILERS = Map.of(
            "C", new Compiler("CC", "C", List.of("cc", "gcc", "cl", "bcc", "xlc", "icx", "clang")),
            "CXX",
                    new Compiler(
                            "CXX",
                            "C++",
                            List.of("c++", "CC", "g++", "aCC", "cl", "bcc", "xlC", "icpx", "icx", "clang++")));

    private record Compiler(String variable, String language, List<String> usualNames) {}

    private Prerequisites() {}

    /** Only subprojects that were never staged are looked at, so that a run with no change starts no process. */
    public static void check(Toolbox tools) throws IOException {
        Map<String, String> problems = new LinkedHashMap<>();
        for (PlannedSubproject subproject : tools.plan().subprojects()) {
            if (!StageRecord.exists(subproject)) {
                checkCMake(tools);
                missingCompilers(tools, subproject)
                        .forEach(problem -> problems.putIfAbsent(problem, subproject.name()));
            }
        }
        Problems all = new Problems();
        problems.forEach((problem, name) -> all.add("\"" + name + "\" needs " + problem, ""));
        all.throwIfAny();
    }

    static void checkCMake(Toolbox tools) throws IOException {
        Version version = tools.children().versionOf(tools.cmake());
        if (!version.isAtLeast(3, 24)) {
            throw new SuperbuildException(tools.cmake() + " is CMake " + version
                    + ", but 3.24 or later is needed.\n  Put a newer one first on PATH.");
        }
    }

    private static List<String> missingCompilers(Toolbox tools, PlannedSubproject subproject) throws IOException {
        Map<String, String> environment = new HashMap<>(tools.environment());
        environment.putAll(subproject.env());
        List<String> words = Stream.concat(subproject.toolchain().arguments().stream(), subproject.cmakeArgs().stream())
                .toList();
        boolean chosenByCode = !FileStat.POSIX
                || subproject.preset().isPresent()
                || environment.containsKey("CMAKE_TOOLCHAIN_FILE")
                || words.stream()
                        .anyMatch(word -> word.startsWith("-C")
                                || word.startsWith("--toolchain")
                                || word.contains("CMAKE_TOOLCHAIN_FILE")
                                || word.contains("CMAKE_PROJECT_"));
        List<String> missing = new ArrayList<>();
        Optional<ProjectStart> start = chosenByCode
                ? Optional.empty()
                : ProjectStart.of(PathNames.resolve(subproject.source(), subproject.subdir()));
        for (String language : start.map(ProjectStart::languages).orElse(List.of())) {
            Compiler compiler = COMPILERS.get(language);
            if (compiler == null) {
                continue;
            }
            String named = Arguments.of(words)
                    .definition("CMAKE_" + language + "_COMPILER")
                    .orElse(environment.getOrDefault(compiler.variable, ""))
                    .strip();
            List<String> candidates = named.isEmpty() ? compiler.usualNames : List.of(named, named.split("[ ;]", 2)[0]);
            // A dependency may bring the compiler that is named.
            boolean comesLater = !named.isEmpty()
                    && !subproject.dependencies().isEmpty()
                    && (!named.startsWith("/")
                            || named.startsWith(PathNames.text(tools.plan().tree())));
            if (!comesLater
                    && candidates.stream()
                            .allMatch(name -> Programs.find(name, environment).isEmpty())) {
                missing.add("a " + compiler.language + " compiler, but "
                        + (named.isEmpty() ? "none is on PATH" : named + " was not found")
                        + ".\n  Install one, or name it in " + compiler.variable
                        + " or in a toolchain of the manifest.");
            }
        }
        return missing;
    }
}
