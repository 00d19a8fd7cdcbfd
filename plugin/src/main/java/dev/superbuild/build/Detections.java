package dev.superbuild.build;

import static java.util.Objects.requireNonNull;

import dev.superbuild.cmake.Arguments;
import dev.superbuild.cmake.Detection;
import dev.superbuild.cmake.Hook;
import dev.superbuild.cmake.ProjectStart;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.PathNames;
import dev.superbuild.plan.Machine;
import dev.superbuild.plan.PlannedSubproject;
import dev.superbuild.process.Steps;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Compiler detection is most of a small project's configure. Subprojects that give it the same conditions share one. It
 * is always that of an empty project, so no result depends on which subproject came first.
 */
final class Detections {
    /** With one of these, code of the user's takes part in the detection, or it is for another system. */
    private static final Pattern UNSHARED =
            Pattern.compile("CMAKE_(TOOLCHAIN_FILE|PROJECT_|USER_MAKE_|MODULE_PATH|SYSTEM_|SYSROOT)");

    private final Map<List<Object>, Optional<Detection>> known = new ConcurrentHashMap<>();
    private final Map<List<Object>, Object> turns = new ConcurrentHashMap<>();

    /** Nothing if the subproject must detect for itself. */
    Optional<Detection> of(BuildContext context, PlannedSubproject subproject, Path source, Steps steps)
            throws IOException {
        List<String> settings = Stream.concat(
                        subproject.toolchain().arguments().stream(),
                        Arguments.of(subproject.cmakeArgs()).forCommandLine().stream())
                .filter(word -> !word.startsWith("-D") || word.contains("CMAKE_"))
                .toList();
        String generator = Configurer.generator(context, subproject);
        boolean plain = context.plan().subprojects().size() > 1
                && Machine.host().platform().equals("linux")
                && subproject.preset().isEmpty()
                && Set.of("", "Ninja", "Unix Makefiles").contains(generator)
                && settings.stream().allMatch(word -> word.startsWith("-D") || word.startsWith("-G"))
                && Stream.concat(settings.stream(), steps.site().variables().keySet().stream())
                        .noneMatch(UNSHARED.asPredicate());
        Optional<ProjectStart> start = plain ? ProjectStart.of(source) : Optional.empty();
        if (start.isEmpty()
                || start.get().languages().isEmpty()
                || !Set.of("C", "CXX").containsAll(start.get().languages())) {
            return Optional.empty();
        }
        List<Object> conditions =
                List.of(start.get(), generator, settings, subproject.env(), programsInReach(context, subproject));
        synchronized (turns.computeIfAbsent(conditions, any -> new Object())) {
            if (!known.containsKey(conditions)) {
                List<String> arguments = new ArrayList<>(
                        List.of("-DCMAKE_BUILD_TYPE=" + context.plan().buildType()));
                arguments.addAll(generator.isEmpty() ? List.of() : List.of("-G" + generator));
                arguments.addAll(
                        settings.stream().filter(word -> !word.startsWith("-G")).toList());
                known.put(conditions, detect(context, start.get(), arguments, steps));
            }
            return requireNonNull(known.get(conditions));
        }
    }

    /** CMake looks for its tools in the dependencies first. */
    private static Map<String, Long> programsInReach(BuildContext context, PlannedSubproject subproject) {
        Map<String, Long> programs = new HashMap<>();
        subproject.dependencies().stream()
                .flatMap(name -> context.stages().dist(name).stream())
                .filter(item ->
                        !item.entry().isFolder() && Set.of("", "bin", "sbin").contains(PathNames.parent(item.path())))
                .forEach(item -> programs.putIfAbsent(item.path(), item.hash()));
        return programs;
    }

    private static Optional<Detection> detect(
            BuildContext context, ProjectStart start, List<String> settings, Steps steps) throws IOException {
        Path folder = steps.site().folder().resolve(Hook.FOLDER).resolve("detection");
        steps.site().owner().delete(folder);
        steps.site().owner().write(folder.resolve("CMakeLists.txt"), start.listFile());
        List<String> arguments =
                new ArrayList<>(List.of(context.cmake().toString(), "-S", folder.toString(), "-B", folder.toString()));
        arguments.addAll(settings);
        try {
            steps.run("detect", arguments, Map.of());
            return Optional.of(Detection.read(folder))
                    .filter(detection -> !detection.mentions(steps.site().folder()));
        } catch (SuperbuildException failure) {
            // The subproject's own configure will say what is wrong, and where.
            return Optional.empty();
        } finally {
            steps.site().owner().delete(folder);
        }
    }
}
