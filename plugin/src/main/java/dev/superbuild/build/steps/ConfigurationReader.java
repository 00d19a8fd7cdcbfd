package dev.superbuild.build.steps;

import dev.superbuild.build.stage.Lookup;
import dev.superbuild.build.stage.Places;
import dev.superbuild.cmake.CMakeCache;
import dev.superbuild.cmake.FileApi;
import dev.superbuild.cmake.Hook;
import dev.superbuild.cmake.Libraries;
import dev.superbuild.cmake.Trace;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.Glob;
import dev.superbuild.files.PathNames;
import dev.superbuild.plan.Machine;
import dev.superbuild.plan.PlannedSubproject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Gathers a {@link Configuration} from the cache, the File API, the hook's results and the trace. */
record ConfigurationReader(Toolbox tools, PlannedSubproject subproject, Places places) {

    Configuration read(Path traceFile) throws IOException {
        Path build = subproject.folders().build();
        Hook.Results results = Hook.Results.of(build)
                .orElseThrow(() -> new SuperbuildException("\"" + subproject.name()
                        + "\" sets CMAKE_PROJECT_INCLUDE_BEFORE itself, which keeps the plugin's code from running."
                        + "\n  Append to that variable instead, or move its file to cmake_includes."));
        checkMachine(results);
        CMakeCache cache = CMakeCache.of(build);
        String cmakeRoot = cache.value("CMAKE_ROOT");
        Trace trace = Trace.parse(traceFile, PathNames.resolve(places.source(), subproject.subdir()), build, cmakeRoot);

        return new Configuration(
                cache.value("CMAKE_GENERATOR"),
                cache.value("CMAKE_MAKE_PROGRAM"),
                Stream.of(cache.value("CMAKE_BUILD_TYPE"), tools.plan().buildType())
                        .filter(type -> !type.isEmpty())
                        .findFirst()
                        .orElse("Release"),
                results.prefix(),
                results.objcopy(),
                ConfigureReads.of(trace, new FileApi(build).listFiles()),
                trace.downloads(),
                lookups(results, cache),
                reachesOutput(trace));
    }

    /** A wrong guess at planning would put the wrong machine in conditions and classifiers. */
    private void checkMachine(Hook.Results results) {
        Machine.of(results.system(), results.processor())
                .filter(real -> results.crossCompiling() && !results.processor().isEmpty())
                .filter(real -> !real.equals(tools.plan().machine())
                        && !Optional.of(real).equals(subproject.toolchain().machine()))
                .ifPresent(real -> {
                    throw new SuperbuildException(
                            "\"%s\" is configured for %s, but the plan is for %s.\n  Set platform = \"%s\" and processor = \"%s\" in its toolchain, or as superbuild.platform and superbuild.processor."
                                    .formatted(
                                            subproject.name(),
                                            real.classifier(),
                                            tools.plan().machine().classifier(),
                                            real.platform(),
                                            real.processor()));
                });
    }

    private List<Lookup> lookups(Hook.Results results, CMakeCache cache) {
        List<Lookup> lookups = new ArrayList<>();
        for (String name : results.packagesFound()) {
            String folder = cache.list(name + "_DIR").stream().findFirst().orElse("");
            if (folder.isEmpty() || places.isOnHost(folder)) {
                lookups.add(new Lookup(Lookup.Kind.PACKAGE, name, folder));
            }
        }
        results.packagesMissing().forEach(name -> lookups.add(new Lookup(Lookup.Kind.MISSING_PACKAGE, name, "")));
        cache.foundFiles().stream()
                .filter(places::isOnHost)
                .forEach(file -> Libraries.nameOf(file)
                        .ifPresent(name -> lookups.add(new Lookup(Lookup.Kind.LIBRARY, name, file))));
        return lookups;
    }

    private boolean reachesOutput(Trace trace) {
        String output = PathNames.text(tools.plan().layout().directory());
        Stream<String> globbed = trace.globs().stream()
                .map(Glob::new)
                .filter(glob -> glob.depth() == Integer.MAX_VALUE)
                .map(Glob::literalPrefix);
        return Stream.of(globbed, trace.copiedFolders().stream(), trace.installedFolders().stream())
                .flatMap(Function.identity())
                .anyMatch(folder -> !places.isOnHost(folder) && PathNames.isWithin(output, folder));
    }
}
