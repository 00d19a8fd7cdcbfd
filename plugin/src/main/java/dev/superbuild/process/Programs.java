package dev.superbuild.process;

import dev.superbuild.files.FileStat;
import dev.superbuild.files.PathNames;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds programs as a shell does, without starting one. */
public final class Programs {
    /** The well-known programs that run a compiler in their own place. */
    public static final Set<String> COMPILER_LAUNCHERS = Set.of("ccache", "sccache", "distcc", "icecc", "buildcache");

    private Programs() {}

    public static Optional<Path> find(String name, Map<String, String> environment) {
        return findAll(name, environment).findFirst();
    }

    public static Stream<Path> findAll(String name, Map<String, String> environment) {
        String file = FileStat.POSIX || name.endsWith(".exe") ? name : name + ".exe";
        return folders(environment).stream()
                .map(folder ->
                        PathNames.path(folder).resolve(PathNames.path(file)).toAbsolutePath())
                .filter(path -> Files.isExecutable(path) && !Files.isDirectory(path));
    }

    /** The folders on PATH, in order. */
    public static List<String> folders(Map<String, String> environment) {
        return Stream.of(environment.getOrDefault("PATH", "").split(File.pathSeparator, -1))
                .filter(folder -> !folder.isEmpty())
                .toList();
    }
}
