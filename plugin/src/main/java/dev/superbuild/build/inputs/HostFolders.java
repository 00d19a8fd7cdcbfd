package dev.superbuild.build.inputs;

import dev.superbuild.cmake.Mentions;
import dev.superbuild.files.PathNames;
import dev.superbuild.plan.PlannedSubproject;
import dev.superbuild.process.Programs;
import java.io.File;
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
            "/lib32",
            "/libx32",
            "/run",
            "/snap",
            "/bin",
            "/sbin",
            "/etc",
            "/opt",
            "/var",
            "/nix",
            "/System",
            "/Library",
            "/Applications");

    private final String dotFiles;
    private final List<String> own;
    private final List<String> fixed;

    /** Those of the system, of the programs on PATH, those of the user's own settings, and those that a setting or a variable names by an absolute path. */
    HostFolders(Anchors anchors, Map<String, String> environment, PlannedSubproject subproject) {
        dotFiles = environment.getOrDefault("HOME", "") + "/.";
        own = anchors.folders(subproject);
        Stream<String> programs =
                Programs.folders(environment).stream().flatMap(folder -> Stream.of(folder, PathNames.parent(folder)));
        Stream<String> named = Stream.of(
                        subproject.cmakeArgs(),
                        subproject.toolchain().arguments(),
                        subproject.env().values(),
                        Variables.ofToolchains(environment).values().stream()
                                .flatMap(value -> Stream.of(value.split(File.pathSeparator, -1)))
                                .toList())
                .flatMap(Collection::stream)
                .filter(word -> anchors.inText(word).equals(word))
                .flatMap(Mentions::pathsInWord);
        Stream<String> inUsr = Stream.of(
                "/usr/include", "/usr/lib", "/usr/lib64", "/usr/share", "/usr/local/include", "/usr/local/lib");
        fixed = Stream.of(SYSTEM.stream(), inUsr, programs, named)
                .flatMap(Function.identity())
                .filter(folder -> !folder.isEmpty() && own.stream().noneMatch(each -> PathNames.isWithin(each, folder)))
                .distinct()
                .toList();
    }

    static boolean isOfTheSystem(String path) {
        return isWithinAny(path, SYSTEM);
    }

    /** Whether the path stays where it is, and so is no part of the project. */
    boolean isFixed(String path) {
        return !isWithinAny(path, own) && (path.startsWith(dotFiles) || isWithinAny(path, fixed));
    }

    static boolean isWithinAny(String path, List<String> folders) {
        for (String folder : folders) {
            if (PathNames.isWithin(path, folder)) {
                return true;
            }
        }
        return false;
    }

    /** For a file that is neither the checkout's nor in a fixed folder: the highest folder that has it and no checkout. */
    Optional<String> neighbourHolding(Input input) {
        String path = input.key();
        boolean leadsToFixed =
                input.kind() == Input.Kind.PROBE && fixed.stream().anyMatch(folder -> PathNames.isWithin(folder, path));
        if (!input.kind().namesPath || leadsToFixed || isFixed(path) || isWithinAny(path, own)) {
            return Optional.empty();
        }
        return PathNames.andParents(path)
                .filter(folder -> own.stream().noneMatch(each -> PathNames.isWithin(each, folder)))
                .reduce((lower, higher) -> higher)
                .or(() -> Optional.of(path));
    }
}
