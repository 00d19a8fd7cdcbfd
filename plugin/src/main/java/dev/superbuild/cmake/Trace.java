package dev.superbuild.cmake;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What the project's CMake code asked for, which the selection of tests needs to know without building. Paths are absolute.
 *
 * @param read files whose content it read
 * @param tested paths that it only asked for their existence
 * @param fetched local archives and patches of FetchContent and ExternalProject, which apply them only once
 * @param passedToPrograms files that a program was given, to read or to write
 *
 * @param probedNames the words that the project's {@code check_*} commands were given
 * @param templates for each template of {@code configure_file}, the files made of it
 * @param downloads what it declares that it fetches
 * @param installsByCode whether the project installs with code of its own, beside CMake's rules
 */
public record Trace(
        Set<String> read,
        Set<String> tested,
        Set<String> fetched,
        Set<String> copiedFolders,
        Set<String> passedToPrograms,

        Set<String> installedFolders,

        Set<String> globs,

        Set<String> probedNames,
        Map<String, Set<String>> templates,
        List<DeclaredDownload> downloads,
        boolean installsByCode) {

    /** The arguments that make configure write its trace to this file. */
    public static List<String> arguments(Path file) {
        return List.of("--trace-expand", "--trace-format=json-v1", "--trace-redirect=" + file);
    }

    /** {@code cmakeRoot} holds CMake's own modules, whose commands are mostly of no interest. */
    public static Trace parse(Path file, Path source, Path buildFolder, String cmakeRoot) throws IOException {
        return new TraceReader(source, buildFolder, cmakeRoot).read(file);
    }
}
