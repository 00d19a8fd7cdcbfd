package dev.superbuild.build.steps;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.superbuild.cmake.BuildFiles;
import dev.superbuild.cmake.Edge;
import dev.superbuild.cmake.InstallRule;
import dev.superbuild.cmake.UnshippedCode;
import dev.superbuild.diagnostics.Escapes;
import dev.superbuild.files.ByteWindows;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.TreeEntry;
import dev.superbuild.plan.Plan;
import dev.superbuild.plan.PlannedSubproject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Keeps the checkout's path out of what is shipped. Binaries name their sources as seen from the manifest's folder, so
 * a debugger started there finds them.
 *
 * @param maps each {@code old=new}, the most specific last
 */
record PathMaps(List<String> maps) {
    private static final int LONGEST_PATH = 4096;

    /** {@code seenSource} is the folder that CMake is given. */
    static PathMaps of(Plan plan, PlannedSubproject subproject, Path seenSource) {
        Path root = plan.root();
        Path source = subproject.source();
        String fromRoot = source.startsWith(root) && subproject.remote().isEmpty()
                ? PathNames.text(root.relativize(source))
                : subproject.name();
        Map<Path, String> maps =
                new TreeMap<>(Comparator.comparingInt(Path::getNameCount).thenComparing(Function.identity()));
        maps.put(root, ".");
        maps.put(plan.tree(), "./target/superbuild/tree");
        maps.put(seenSource, fromRoot.isEmpty() ? "." : "./" + fromRoot);
        return new PathMaps(maps.entrySet().stream()
                .map(map -> PathNames.text(map.getKey()) + "=" + map.getValue())
                .toList());
    }

    /**
     * Gives tests and generators their real {@code __FILE__} back, through which many find their data. CMake code cannot
     * tell which targets are installed, so this edits the build files.
     */
    void liftFromUnshippedCode(BuildFiles files, List<InstallRule> rules) throws IOException {
        rename(files, unshipped(files, rules).keySet(), "-ffile", "-fdebug");
    }

    /**
     * A project can ship code in ways that its install rules do not show. So the stage has the last word: a target
     * whose source it names gets the map back. Returns whether the subproject must be built again.
     */
    boolean restoreWhereShipped(BuildFiles files, List<InstallRule> rules, List<TreeEntry> staged) throws IOException {
        Map<String, List<Edge>> lifted = unshipped(files, rules);
        Set<String> named = lifted.isEmpty() ? Set.of() : pathsInBinaries(staged);
        Set<String> shipped = new HashSet<>();
        for (String path : named) {
            // Targets may share a source, and then the one that is shipped cannot be told from the others.
            lifted.forEach((folder, compiles) -> {
                if (compiles.stream().anyMatch(compile -> compile.inputs().contains(path))) {
                    shipped.add(folder);
                }
            });
        }
        return rename(files, shipped, "-fdebug", "-ffile");
    }

    private static Map<String, List<Edge>> unshipped(BuildFiles files, List<InstallRule> rules) throws IOException {
        return UnshippedCode.compiles(
                files.edges(), rules.stream().map(InstallRule::source).toList());
    }

    /** The C strings that begin with one of the mapped folders. */
    private Set<String> pathsInBinaries(List<TreeEntry> staged) throws IOException {
        List<String> folders = maps.stream()
                .map(map -> latin1(map.substring(0, map.lastIndexOf("=."))) + "/")
                .toList();
        Set<String> paths = new HashSet<>();
        for (TreeEntry entry : staged) {
            if (entry.isFile()) {
                ByteWindows.forEach(entry.file(), LONGEST_PATH, window -> {
                    for (String folder : folders) {
                        for (int at = window.indexOf(folder); at >= 0; at = window.indexOf(folder, at + 1)) {
                            int end = window.indexOf(0, at);
                            if (end < 0) {
                                break;
                            } else if (end - at < LONGEST_PATH) {
                                paths.add(PathNames.text(PathNames.path(new String(
                                                window.substring(at, end).getBytes(ISO_8859_1), UTF_8))
                                        .normalize()));
                            }
                        }
                    }
                });
            }
        }
        return paths;
    }

    private boolean rename(BuildFiles files, Set<String> objectFolders, String from, String to) throws IOException {
        if (objectFolders.isEmpty()) {
            return false;
        }
        Pattern ours = Pattern.compile(maps.stream()
                .map(map -> Escapes.anySpelling(latin1(map)))
                .collect(joining("|", from + "(?=-prefix-map=(?:", "))")));
        return files.editFlags(objectFolders, flags -> ours.matcher(flags).replaceAll(to));
    }

    private static String latin1(String text) {
        return new String(text.getBytes(UTF_8), ISO_8859_1);
    }
}
