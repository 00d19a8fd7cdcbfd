package dev.superbuild.scaffold;

import dev.superbuild.files.PathNames;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What reading a project's scripts tells about it.
 *
 * @param name that of its {@code project()} call; empty if only CMake could tell
 * @param parts the folders that it builds itself, its own included, without links
 * @param hasUnknownParts whether it also adds folders whose names only CMake could tell
 */
record CMakeProject(
        Path folder,
        String name,
        Set<Path> parts,
        boolean hasUnknownParts,
        boolean hasTargets,
        boolean installs,
        List<Search> searches,
        Offers offers,
        List<ExternalProject> externals,
        Adjustments adjustments) {
    private static final Pattern ADDS_TARGET = Pattern.compile(".*add_.*(library|executable|module)");

    static CMakeProject read(SourceTree tree, Path folder) throws IOException {
        ProjectWalk.Result walk = ProjectWalk.of(tree, folder);
        List<Command> commands = walk.commands();
        Offers offers = new Offers(commands);
        offers.addName(PathNames.fileName(PathNames.text(folder)), Offers.Fit.NAME);
        return new CMakeProject(
                folder,
                named(commands, "project")
                        .findFirst()
                        .map(command -> command.argument(0))
                        .filter(Variables::isKnown)
                        .orElse(""),
                walk.folders(),
                named(commands, "add_subdirectory").anyMatch(command -> !Variables.isKnown(command.argument(0))),
                commands.stream()
                        .anyMatch(command -> ADDS_TARGET.matcher(command.name()).matches()
                                && !command.arguments().contains("IMPORTED")),
                commands.stream().anyMatch(command -> command.name().contains("install")),
                Search.in(commands),
                offers,
                named(commands, "externalproject_add").map(ExternalProject::new).toList(),
                Adjustments.of(tree, folder, commands));
    }

    /** False for a {@code CMakeLists.txt} that is only meant to be added by another. */
    static boolean isTop(SourceTree tree, Path folder) throws IOException {
        return tree.statements(folder.resolve(SourceTree.LISTS)).stream()
                .anyMatch(
                        statement -> Set.of("project", "cmake_minimum_required").contains(statement.name()));
    }

    static Stream<Command> named(List<Command> commands, String name) {
        return commands.stream().filter(command -> command.name().equals(name));
    }

    Stream<Path> externalFolders() {
        return externals.stream().flatMap(external -> external.folder().stream());
    }

    boolean builds(Path other) throws IOException {
        return parts.contains(other.toRealPath()) || externalFolders().anyMatch(other::equals);
    }

    /** Whether all that it does is to run other builds. */
    boolean isSuperbuild() {
        return !hasTargets
                && !externals.isEmpty()
                && (!installs || externalFolders().findAny().isPresent());
    }

    boolean doesNothing() {
        return !hasTargets && !installs && !hasUnknownParts;
    }
}
