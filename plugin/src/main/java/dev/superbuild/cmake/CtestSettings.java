package dev.superbuild.cmake;

import dev.superbuild.files.PathNames;
import dev.superbuild.files.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What decides how tests end, and is no part of ctest's list of them. */
public final class CtestSettings {
    private CtestSettings() {}

    /** Whether one of the files that ctest has read sets a variable for all tests, or has a command run before or after them. */
    public static boolean prepareTests(List<String> files) throws IOException {
        for (String path : files) {
            Path file = PathNames.path(path);
            if ((path.endsWith(".cmake") || path.endsWith(".ctest")) && Files.isRegularFile(file)) {
                if (Script.read(file).stream().anyMatch(CtestSettings::prepares)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean prepares(Script.Call call) {
        List<String> arguments = call.arguments();
        return call.name().matches("(un)?set")
                && !arguments.isEmpty()
                && (arguments.getFirst().startsWith("ENV{")
                        || (arguments.getFirst().matches("CTEST_CUSTOM_(PRE|POST)_TEST")
                                && !String.join("", arguments.subList(1, arguments.size()))
                                        .isBlank()));
    }

    /** The setting for the tests that have no time-out of their own. */
    public static String timeoutIn(Path buildFolder) throws IOException {
        StringBuilder lines = new StringBuilder();
        for (String name : List.of("CTestConfiguration.ini", "DartConfiguration.tcl")) {
            if (Files.isRegularFile(buildFolder.resolve(name))) {
                TextFiles.read(buildFolder.resolve(name))
                        .lines()
                        .filter(line -> line.startsWith("TimeOut:"))
                        .forEach(lines::append);
            }
        }
        return lines.toString();
    }
}
