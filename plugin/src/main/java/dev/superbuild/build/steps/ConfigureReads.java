package dev.superbuild.build.steps;

import dev.superbuild.cmake.Trace;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What configure made of which files, for following a change through it. Paths are absolute.
 *
 * @param files those that may have changed any of its results
 * @param tested those that it only asked for their existence
 * @param folders those that it copied from
 * @param globs the patterns that it listed
 * @param templates for each file that it only filled in, the files that it made of it
 * @param probedNames the words that its checks were given, among them the headers that they compiled
 * @param installsByCode whether the project installs with code of its own
 */
public record ConfigureReads(
        Set<String> files,
        Set<String> tested,
        Set<String> folders,
        Set<String> globs,
        Map<String, Set<String>> templates,
        Set<String> probedNames,
        boolean installsByCode) {

    static ConfigureReads of(Trace trace, List<String> listFiles) {
        Set<String> files = new HashSet<>(listFiles);
        files.removeAll(trace.templates().keySet());
        files.addAll(trace.read());
        files.addAll(trace.fetched());
        files.addAll(trace.passedToPrograms());
        return new ConfigureReads(
                files,
                trace.tested(),
                trace.copiedFolders(),
                trace.globs(),
                trace.templates(),
                trace.probedNames(),
                trace.installsByCode());
    }
}
