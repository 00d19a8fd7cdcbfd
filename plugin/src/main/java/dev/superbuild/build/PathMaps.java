package dev.superbuild.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.superbuild.cmake.BuildFiles;
import dev.superbuild.cmake.InstallRules;
import dev.superbuild.cmake.UnshippedCode;
import dev.superbuild.diagnostics.Escapes;
import dev.superbuild.files.PathNames;
import dev.superbuild.plan.Plan;
import dev.superbuild.plan.PlannedSubproject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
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
    /** {@code seenSource} is the folder that CMake is given. */
    static PathMaps of(Plan plan, PlannedSubproject subproject, Path seenSource) {
        Path root = plan.root();
        Path source = subproject.source();
        String fromRoot = source.startsWith(root) && subproject.remote().isEmpty()
                ? PathNames.text(root.relativize(source))
                : subproject.name();
        Map<Path, String> maps =
                new TreeMap<>(Comparator.comparing(Path::getNameCount).thenComparing(Function.identity()));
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
    void liftFromUnshippedCode(BuildFiles files, PlannedSubproject subproject) throws IOException {
        Set<String> installed = subproject.install()
                ? InstallRules.pathsNamed(subproject.folders().build())
                : subproject.outputs().stream().map(PathNames::text).collect(toSet());
        Set<String> unshipped = UnshippedCode.objectFolders(
                files.edges(), installed, PathNames.text(subproject.folders().build()));
        if (!unshipped.isEmpty()) {
            Pattern ours = Pattern.compile(maps.stream()
                    .map(map -> Escapes.anySpelling(new String(map.getBytes(UTF_8), ISO_8859_1)))
                    .collect(joining("|", "-ffile(?=-prefix-map=(?:", "))")));
            files.editFlags(unshipped, flags -> ours.matcher(flags).replaceAll("-fdebug"));
        }
    }
}
