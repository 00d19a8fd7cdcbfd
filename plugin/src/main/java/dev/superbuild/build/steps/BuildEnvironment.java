package dev.superbuild.build.steps;

import static java.util.stream.Collectors.joining;

import dev.superbuild.build.inputs.Variables;
import dev.superbuild.cmake.Hook;
import dev.superbuild.plan.Layout;
import dev.superbuild.plan.PlannedSubproject;
import dev.superbuild.process.Shell;
import dev.superbuild.process.Steps;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The environment of a subproject's commands, in which its dependencies come first.
 *
 * @param script the same as shell code, which holds only what is changed and so nothing secret of the user's own
 */
public record BuildEnvironment(
        PlannedSubproject subproject, Shell shell, Map<String, String> variables, String script) {

    private static final String ROOT = "_ROOT";
    private static final String CEILINGS = "GIT_CEILING_DIRECTORIES";

    /** {@code foreign} are the prefixes whose programs cannot run on this machine. The user's variables pass if {@code passes} says so. */
    public static BuildEnvironment of(
            Toolbox tools,
            PlannedSubproject subproject,
            Collection<Path> prefixes,
            Set<Path> foreign,
            Predicate<String> passes) {
        Map<String, String> given = new HashMap<>(tools.environment());
        given.keySet().removeIf(passes.negate());
        // Python would write into the source folder, and trust what it wrote by size and time.
        BuildEnvironment environment = new BuildEnvironment(
                        subproject, tools.launcher().shell(), given, "")
                .with("PYTHONDONTWRITEBYTECODE", "1")
                .with("PWD", subproject.folders().build().toString());
        for (String name : new TreeSet<>(environment.variables.keySet())) {
            if (Variables.isNeverPassed(name) || outranksDependency(name, tools, subproject)) {
                environment = environment.without(name);
            }
        }
        for (Map.Entry<String, String> variable : subproject.env().entrySet()) {
            environment = environment.with(variable.getKey(), variable.getValue());
        }
        return environment
                .prepending("CMAKE_PREFIX_PATH", below(prefixes.stream(), ""))
                .prepending("PATH", below(prefixes.stream().filter(prefix -> !foreign.contains(prefix)), "bin"))
                .prepending(
                        "PKG_CONFIG_PATH",
                        below(prefixes.stream(), "lib/pkgconfig", "lib64/pkgconfig", "share/pkgconfig"))
                .stoppingGitAt(GitBoundary.ceilings(tools.plan(), subproject));
    }

    private static List<Path> below(Stream<Path> prefixes, String... subfolders) {
        return prefixes.flatMap(prefix -> Stream.of(subfolders).map(prefix::resolve))
                .filter(Files::isDirectory)
                .toList();
    }

    /** Keeps git, when it runs below one of these folders, from looking for a repository there or above. */
    public BuildEnvironment stoppingGitAt(List<Path> folders) {
        return prepending(CEILINGS, folders);
    }

    /** Keeps the loader from taking another copy of a library among {@code ownFiles} from the user's search path. */
    public BuildEnvironment hidingOtherCopies(LoaderPath.OwnFiles ownFiles) throws IOException {
        BuildEnvironment environment = this;
        for (String name : LoaderPath.VARIABLES) {
            String given = variables.getOrDefault(name, "");
            String safe = given.isEmpty()
                    ? given
                    : new LoaderPath(subproject.folders().build(), name).without(ownFiles.list(), given);
            environment = safe.equals(given) ? environment : environment.with(name, safe);
        }
        return environment;
    }

    private BuildEnvironment with(String name, String value) {
        return changing(name, Optional.of(value), "export %s=%s".formatted(name, shell.word(value)));
    }

    private BuildEnvironment without(String name) {
        return changing(name, Optional.empty(), "unset " + shell.word(name));
    }

    private BuildEnvironment prepending(String name, List<Path> folders) {
        String first = folders.stream().map(Path::toString).collect(joining(File.pathSeparator));
        String rest = variables.getOrDefault(name, "");
        return first.isEmpty()
                ? this
                : changing(
                        name,
                        Optional.of(rest.isEmpty() ? first : first + File.pathSeparator + rest),
                        "export %1$s=%2$s\"${%1$s:+:$%1$s}\"".formatted(name, shell.word(first)));
    }

    private BuildEnvironment changing(String name, Optional<String> value, String line) {
        Map<String, String> changed = new HashMap<>(variables);
        changed.compute(name, (key, old) -> value.orElse(null));
        return new BuildEnvironment(subproject, shell, changed, script + line + "\n");
    }

    /** Writes the script. Errors in {@code seenSource} are shown in the files that the user edits, of which it may be a copy. */
    public Steps.Site site(Path seenSource) throws IOException {
        Layout.Folders folders = subproject.folders();
        Path file = folders.build().resolve(Hook.FOLDER).resolve("env.sh");
        folders.owner().writeIfChanged(file, script);
        UnaryOperator<String> translate = line -> line.replace(seenSource + "/", subproject.source() + "/");
        return new Steps.Site(
                subproject.name(), folders.owner(), folders.build(), folders.logs(), variables, file, translate);
    }

    /** {@code ZLIB_ROOT} beats every prefix path. Those of packages that no dependency has keep working. */
    private static boolean outranksDependency(String variable, Toolbox tools, PlannedSubproject subproject) {
        if (!variable.endsWith(ROOT)
                || subproject.dependencies().isEmpty()
                || !subproject.consumes().isEmpty()) {
            return false;
        }
        String name = variable.substring(0, variable.length() - ROOT.length());
        return tools.stages().withRuntimeDeps(subproject.dependencies()).stream()
                .anyMatch(dependency -> dependency.equalsIgnoreCase(name)
                        || tools.stages().stage(dependency).offers().stream()
                                .anyMatch(offer -> offer.name().equalsIgnoreCase(name)
                                        || offer.name().equalsIgnoreCase(name + ".h")));
    }
}
