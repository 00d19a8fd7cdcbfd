package dev.superbuild.build;

import static java.util.stream.Collectors.joining;

import dev.superbuild.cmake.Hook;
import dev.superbuild.git.GitHead;
import dev.superbuild.plan.Layout;
import dev.superbuild.plan.PlannedSubproject;
import dev.superbuild.process.Jobserver;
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
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The environment of a subproject's commands, in which its dependencies come first.
 *
 * @param script the same as shell code, which holds only what is changed and so nothing secret of the user's own
 */
record BuildEnvironment(PlannedSubproject subproject, Shell shell, Map<String, String> variables, String script) {
    /** Each would redirect the install or override the job budget. */
    static final Set<String> WITHHELD = Set.of(
            "DESTDIR",
            "CMAKE_INSTALL_MODE",
            "CMAKE_INSTALL_PREFIX",
            "CMAKE_BUILD_PARALLEL_LEVEL",
            "MAKEFLAGS",
            "MFLAGS",
            "GNUMAKEFLAGS",
            Jobserver.GATE,
            Jobserver.GATE + Jobserver.WIDE);

    private static final String ROOT = "_ROOT";
    private static final String CEILINGS = "GIT_CEILING_DIRECTORIES";

    /** {@code foreign} are the prefixes whose programs cannot run on this machine. */
    static BuildEnvironment of(
            BuildContext context, PlannedSubproject subproject, Collection<Path> prefixes, Set<Path> foreign) {
        BuildEnvironment environment = new BuildEnvironment(
                subproject, context.launcher().shell(), context.request().environment(), "");
        for (String name : new TreeSet<>(environment.variables.keySet())) {
            if (WITHHELD.contains(name)
                    || GitHead.VARIABLES_OF_A_CHECKOUT.contains(name)
                    || outranksDependency(name, context, subproject)) {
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
                .stoppingGitAt(GitBoundary.ceilings(context.plan(), subproject));
    }

    private static List<Path> below(Stream<Path> prefixes, String... subfolders) {
        return prefixes.flatMap(prefix -> Stream.of(subfolders).map(prefix::resolve))
                .filter(Files::isDirectory)
                .toList();
    }

    /** Keeps git, when it runs below one of these folders, from looking for a repository there or above. */
    BuildEnvironment stoppingGitAt(List<Path> folders) {
        return prepending(CEILINGS, folders);
    }

    /** Keeps the loader from taking another copy of a library among {@code ownFiles} from the user's search path. */
    BuildEnvironment hidingOtherCopies(LoaderPath.OwnFiles ownFiles) throws IOException {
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
    Steps.Site site(Path seenSource) throws IOException {
        Layout.Folders folders = subproject.folders();
        Path file = folders.build().resolve(Hook.FOLDER).resolve("env.sh");
        folders.owner().writeIfChanged(file, script);
        UnaryOperator<String> translate = line -> line.replace(seenSource + "/", subproject.source() + "/");
        return new Steps.Site(
                subproject.name(), folders.owner(), folders.build(), folders.logs(), variables, file, translate);
    }

    /** {@code ZLIB_ROOT} beats every prefix path. Those of packages that no dependency has keep working. */
    private static boolean outranksDependency(String variable, BuildContext context, PlannedSubproject subproject) {
        if (!variable.endsWith(ROOT)
                || subproject.dependencies().isEmpty()
                || !subproject.consumes().isEmpty()) {
            return false;
        }
        String name = variable.substring(0, variable.length() - ROOT.length());
        return context.stages().withRuntimeDeps(subproject.dependencies()).stream()
                .anyMatch(dependency -> dependency.equalsIgnoreCase(name)
                        || context.stages().stage(dependency).offers().stream()
                                .anyMatch(offer -> offer.name().equalsIgnoreCase(name)
                                        || offer.name().equalsIgnoreCase(name + ".h")));
    }
}
