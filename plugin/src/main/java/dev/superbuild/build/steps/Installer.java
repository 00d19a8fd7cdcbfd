package dev.superbuild.build.steps;

import dev.superbuild.build.relocate.Installation;
import dev.superbuild.cmake.InstallRules;
import dev.superbuild.diagnostics.Problems;
import dev.superbuild.diagnostics.Spelling;
import dev.superbuild.files.FileTrees;
import dev.superbuild.files.LogLines;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.TreeEntry;
import dev.superbuild.plan.PlannedSubproject;
import dev.superbuild.process.Steps;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Installs into an empty folder, and checks that nothing went anywhere else. */
record Installer(Toolbox tools, PlannedSubproject subproject, Configuration configuration, Steps steps) {

    /** A complaint about the prefix itself, as opposed to a path below DESTDIR that ends in it. */
    private static final Pattern UNSTAGED = Pattern.compile(
            "(?i)^(?=.*(?:error|fail|cannot|not a directory)).*(?<!destdir)" + Pattern.quote(Configurer.PREFIX));

    Installation install() throws IOException {
        // Not in the build folder, which a project may install from as a whole.
        Path destdir = subproject.folders().state().resolve("destdir");
        subproject.folders().owner().vacate(destdir);
        checkComponents();

        List<String> command =
                List.of(tools.cmake().toString(), "--install", ".", "--config", configuration.buildType());
        Map<String, String> variables = Map.of("DESTDIR", destdir.toString());
        if (subproject.installComponents().isEmpty()) {
            steps.run("install", command, variables);
        }
        for (String component : subproject.installComponents()) {
            List<String> arguments = Stream.concat(command.stream(), Stream.of("--component", component))
                    .toList();
            steps.run("install", arguments, variables);
        }
        String prefix = PathNames.text(PathNames.path(configuration.prefix()).normalize());
        String below = prefix.replaceFirst("^([A-Za-z]:)?/", "");
        checkNothingOutside(destdir, below);
        return new Installation(PathNames.resolve(destdir, below), prefix, configuration.objcopy());
    }

    /** CMake installs nothing for a component that it does not know, and succeeds. */
    private void checkComponents() throws IOException {
        Set<String> known = subproject.installComponents().isEmpty()
                ? Set.of()
                : InstallRules.components(subproject.folders().build());
        Problems problems = new Problems();
        subproject.installComponents().stream()
                .filter(name -> !known.contains(name))
                .forEach(name -> problems.add(
                        subproject.position(),
                        "\"" + subproject.name() + "\" has no install component \"" + name + "\".",
                        Spelling.suggest(name, known)));
        problems.throwIfAny();
    }

    private void checkNothingOutside(Path destdir, String prefix) throws IOException {
        Problems problems = new Problems();
        for (TreeEntry entry : FileTrees.scan(
                destdir,
                entry -> !prefix.isEmpty() && !(entry.isFolder() && entry.path().equals(prefix)))) {
            // An entry in CMake's user package registry, as gflags makes one, is no part of the SDK.
            if (!entry.isFolder() && !entry.path().contains("/.cmake/packages/")) {
                problems.add(
                        "\"%s\" installs /%s, which is outside the install prefix. It was not written there."
                                .formatted(subproject.name(), entry.path()),
                        "Make the DESTINATION of its install() rule relative.");
            }
        }
        Path log = subproject.folders().log("install");
        try (LogLines lines = LogLines.of(log)) {
            for (String line = lines.next(); line != null; line = lines.next()) {
                if (UNSTAGED.matcher(line).find()) {
                    problems.add(
                            "An install step of \"%s\" ignores DESTDIR, so its file is missing: %s"
                                    .formatted(subproject.name(), line),
                            "In the script, write to $ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}. Log: " + log);
                }
            }
        }
        problems.throwIfAny();
    }
}
