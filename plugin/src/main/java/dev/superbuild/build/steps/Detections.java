package dev.superbuild.build.steps;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.superbuild.build.inputs.Footprint;
import dev.superbuild.build.inputs.Inputs;
import dev.superbuild.build.inputs.Watch;
import dev.superbuild.cmake.Arguments;
import dev.superbuild.cmake.Detection;
import dev.superbuild.cmake.Hook;
import dev.superbuild.cmake.ProjectStart;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.Digest;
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
public final class Detections {
    /** With one of these, code of the user's takes part in the detection, or it is for another system. */
    private static final Pattern UNSHARED =
            Pattern.compile("CMAKE_(TOOLCHAIN_FILE|PROJECT_|USER_MAKE_|MODULE_PATH|SYSTEM_|SYSROOT)");

    private final Map<List<Object>, Optional<Shared>> known = new ConcurrentHashMap<>();
    private final Map<List<Object>, Object> turns = new ConcurrentHashMap<>();

    /** A detection, and what it depends on outside the build. */
    record Shared(Detection detection, Inputs inputs) {}

    /** Nothing if the subproject must detect for itself. */
    Optional<Shared> of(Toolbox tools, PlannedSubproject subproject, Path source, Steps steps, Watch watch)
            throws IOException {
        List<String> settings = Stream.concat(
                        subproject.toolchain().arguments().stream(),
                        Arguments.of(subproject.cmakeArgs()).forCommandLine().stream())
                .filter(word -> !word.startsWith("-D") || word.contains("CMAKE_"))
                .toList();
        String generator = tools.generatorOf(subproject);
        boolean plain = tools.plan().subprojects().size() > 1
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
        List<Object> conditions = List.of(
                start.get(),
                generator,
                settings,
                subproject.env(),
                watch.isOn(),
                namedVariables(steps, watch),
                programsInReach(tools, subproject));
        synchronized (turns.computeIfAbsent(conditions, _ -> new Object())) {
            if (!known.containsKey(conditions)) {
                List<String> arguments = new ArrayList<>(
                        List.of("-DCMAKE_BUILD_TYPE=" + tools.plan().buildType()));
                arguments.addAll(generator.isEmpty() ? List.of() : List.of("-G" + generator));
                arguments.addAll(
                        settings.stream().filter(word -> !word.startsWith("-G")).toList());
                known.put(conditions, detect(tools, start.get(), arguments, steps, watch));
            }
            return requireNonNull(known.get(conditions));
        }
    }

    private static Set<String> namedVariables(Steps steps, Watch watch) {
        return steps.site().variables().keySet().stream()
                .filter(watch.observations()::needsNaming)
                .collect(toSet());
    }

    /** CMake looks for its tools in the dependencies first. */
    private static Map<String, Digest> programsInReach(Toolbox tools, PlannedSubproject subproject) {
        Map<String, Digest> programs = new HashMap<>();
        subproject.dependencies().stream()
                .flatMap(name -> tools.stages().dist(name).stream())
                .filter(item ->
                        !item.entry().isFolder() && Set.of("", "bin", "sbin").contains(PathNames.parent(item.path())))
                .forEach(item -> programs.putIfAbsent(item.path(), item.hash()));
        return programs;
    }

    private static Optional<Shared> detect(
            Toolbox tools, ProjectStart start, List<String> settings, Steps steps, Watch watch) throws IOException {
        Path folder = steps.site().folder().resolve(Hook.FOLDER).resolve("detection");
        steps.site().owner().delete(folder);
        steps.site().owner().write(folder.resolve("CMakeLists.txt"), start.listFile());
        List<String> arguments =
                new ArrayList<>(List.of(tools.cmake().toString(), "-S", folder.toString(), "-B", folder.toString()));
        arguments.addAll(settings);
        try {
            steps.through(watch.whole("detect")).run("detect", arguments, Map.of());
            List<Footprint> seen = new ArrayList<>();
            watch.collect(seen::add);
            Inputs inputs = seen.stream()
                    .map(Footprint::inputs)
                    .reduce(new Inputs(), Inputs::with)
                    .filter(input -> !watch.territory().isInOutput(input.key()));
            Detection detection = Detection.read(folder);
            boolean complete = seen.isEmpty() != watch.isOn()
                    && seen.stream().allMatch(footprint -> footprint.blindSpot().isEmpty());
            return complete && !detection.mentions(steps.site().folder())
                    ? Optional.of(new Shared(detection, inputs))
                    : Optional.empty();
        } catch (SuperbuildException failure) {
            // The subproject's own configure will say what is wrong, and where.
            return Optional.empty();
        } finally {
            steps.site().owner().delete(folder);
            watch.clear();
        }
    }
}
