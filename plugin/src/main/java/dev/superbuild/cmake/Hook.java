package dev.superbuild.cmake;

import dev.superbuild.files.OwnedFolder;
import dev.superbuild.files.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The CMake code that runs inside each subproject, and what it is told.
 *
 * @param prefixes where the dependencies are
 * @param foreignPrefixes those of them whose programs cannot run on this machine
 * @param pathMaps each {@code old=new}, for paths in binaries; the most specific last
 * @param includes the user's {@code cmake_includes}
 *
 */
public record Hook(
        List<String> prefixes,
        List<String> foreignPrefixes,
        List<String> pathMaps,
        List<String> includes,

        boolean splitDebug) {

    /** The plugin's own files in a build folder. */
    public static final String FOLDER = ".superbuild";

    /** The script through which compiles run if there is a launcher, relative to a build folder. */
    public static final String LAUNCHER = FOLDER + "/launcher";

    /** Linked into each binary's run path, to be overwritten when its place is known. */
    public static final String RUN_PATH_ROOM = "/superbuild-run-path" + "/_________".repeat(48);

    private static final String RESULTS = "results.txt";

    /** What the hook saw at the end of configure.  */
    public record Results(
            List<String> packagesFound,
            List<String> packagesMissing,

            String prefix,
            String objcopy,
            boolean crossCompiling,
            boolean emulated,
            String system,
            String processor) {

        /** Nothing if the project kept the hook from running. */
        public static Optional<Results> of(Path buildFolder) throws IOException {
            Path file = buildFolder.resolve(FOLDER).resolve(RESULTS);
            if (!Files.exists(file)) {
                return Optional.empty();
            }
            CMakeCache values = CMakeCache.read(file);
            return Optional.of(new Results(
                    values.list("FOUND"),
                    values.list("MISSING"),
                    values.value("PREFIX"),
                    values.value("OBJCOPY"),
                    values.value("CROSS").equals("TRUE"),
                    !values.value("EMULATOR").isEmpty(),
                    values.value("SYSTEM"),
                    values.value("PROCESSOR")));
        }
    }

    public static String code() throws IOException {
        return Resources.text(Hook.class, "hook.cmake");
    }

    /** Writes the hook into the build folder, and returns the arguments that make CMake run it. */
    public List<String> install(Path source, Path buildFolder) throws IOException {
        Path folder = buildFolder.resolve(FOLDER);
        OwnedFolder owner = OwnedFolder.exclusive(buildFolder);
        owner.write(
                folder.resolve("settings.cmake"),
                set("PREFIXES", String.join(";", prefixes))
                        + set("FOREIGN_PREFIXES", String.join(";", foreignPrefixes))
                        + set("PATH_MAPS", String.join(";", pathMaps))
                        + set("INCLUDES", String.join(";", includes))
                        + set("SPLIT_DEBUG", splitDebug ? "ON" : "OFF")
                        + set("RUN_PATH_ROOM", RUN_PATH_ROOM));

        owner.delete(folder.resolve(RESULTS));
        return ProjectInclude.install(code(), source, buildFolder);
    }

    private static String set(String name, String value) {
        return "set(SUPERBUILD_" + name + " " + quoted(value) + ")\n";
    }

    static String quoted(String value) {
        return "\"" + value.replaceAll("[\\\\\"$]", "\\\\$0") + "\"";
    }
}
