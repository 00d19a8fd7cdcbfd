package dev.superbuild.build;

import dev.superbuild.cmake.Mentions;
import dev.superbuild.files.PathNames;
import dev.superbuild.plan.PlannedSubproject;
import java.io.File;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Tells the folders that stay where they are when a checkout moves from those that may move with it. */
final class HostFolders {
    private static final List<String> SYSTEM = List.of(
            "/usr",
            "/lib",
            "/lib64",
            "/bin",
            "/sbin",
            "/etc",
            "/opt",
            "/var",
            "/nix",
            "/System",
            "/Library",
            "/Applications");

    private final List<String> own;
    private final List<String> fixed;

    /** Those of the system, of the programs on PATH, and those that a setting names by an absolute path. */
    HostFolders(BuildContext context, PlannedSubproject subproject) {
        Map<String, String> environment = context.request().environment();
        own = context.anchors().folders(subproject);
        Stream<String> programs = Stream.of(environment.getOrDefault("PATH", "").split(File.pathSeparator, -1))
                .flatMap(folder -> Stream.of(folder, PathNames.parent(folder)));
        Stream<String> named = Stream.of(
                        subproject.cmakeArgs(),
                        subproject.toolchain().arguments(),
                        subproject.env().values())
                .flatMap(Collection::stream)
                .filter(word -> context.anchors().inText(word).equals(word))
                .flatMap(Mentions::pathsInWord);
        Stream<String> inUsr = Stream.of(
                "/usr/include", "/usr/lib", "/usr/lib64", "/usr/share", "/usr/local/include", "/usr/local/lib");
        fixed = Stream.of(SYSTEM.stream(), inUsr, programs, named)
                .flatMap(Function.identity())
                .filter(folder -> !folder.isEmpty() && own.stream().noneMatch(each -> PathNames.isWithin(each, folder)))
                .distinct()
                .toList();
    }

    /** Whether the folder lies in one of the system's that does not hold the source too. */
    static boolean isOfTheSystem(String folder, Path source) {
        return SYSTEM.stream().anyMatch(top -> PathNames.isWithin(folder, top) && !source.startsWith(top));
    }

    /** For a file that is neither the checkout's nor in a fixed folder: the highest folder that has it and no checkout. */
    Optional<String> neighbourHolding(Input input) {
        String path = input.key();
        if (!input.kind().namesPath()
                || !(path.startsWith("/") || path.startsWith(":/", 1))
                || Stream.concat(fixed.stream(), own.stream()).anyMatch(folder -> PathNames.isWithin(path, folder))) {
            return Optional.empty();
        }
        return PathNames.andParents(path)
                .filter(folder -> own.stream().noneMatch(each -> PathNames.isWithin(each, folder)))
                .reduce((lower, higher) -> higher)
                .or(() -> Optional.of(path));
    }
}
