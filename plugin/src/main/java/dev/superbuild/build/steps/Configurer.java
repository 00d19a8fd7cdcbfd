package dev.superbuild.build.steps;

import dev.superbuild.build.inputs.Inputs;
import dev.superbuild.build.inputs.Watch;
import dev.superbuild.build.stage.Places;
import dev.superbuild.cmake.Arguments;
import dev.superbuild.cmake.BuildFiles;
import dev.superbuild.cmake.FileApi;
import dev.superbuild.cmake.Hook;
import dev.superbuild.cmake.InstallCode;
import dev.superbuild.cmake.InstallRules;
import dev.superbuild.cmake.ProjectInclude;
import dev.superbuild.cmake.ReadOnlyBinaries;
import dev.superbuild.cmake.TestLaunchers;
import dev.superbuild.cmake.Trace;
import dev.superbuild.files.FileStat;
import dev.superbuild.files.PathNames;
import dev.superbuild.plan.PlannedSubproject;
import dev.superbuild.process.Steps;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Runs CMake's configure step for one subproject, and readies the files that it writes. */
record Configurer(Toolbox tools, PlannedSubproject subproject, Places places, Steps steps, Watch watch) {
    /**
     * The same for every subproject, since projects bake it into their files. It can never exist, so an install step
     * that ignores DESTDIR cannot write to the host, and nobody can plant files where a binary may look for them.
     */
    static final String PREFIX = FileStat.POSIX ? "/dev/null/sdk" : "C:/superbuild/sdk";

    Configured configure() throws IOException {
        Prerequisites.checkCMake(tools);
        Path build = subproject.folders().build();
        Path trace =
                subproject.folders().owner().vacate(build.resolve(Hook.FOLDER).resolve("trace.json"));
        new FileApi(build).query();
        try {
            Optional<Detections.Shared> detection = tools.detections()
                    .of(tools, subproject, PathNames.resolve(places.source(), subproject.subdir()), steps, watch);
            steps.through(watch.whole(Watch.CONFIGURE))
                    .run("configure", arguments(detection), variables(tools, subproject), (command, runner) -> {
                        List<String> traced = new ArrayList<>(command.arguments());
                        traced.addAll(Trace.arguments(trace));
                        return steps.holding(1).run(command.withArguments(traced), runner);
                    });
            Configuration configuration = new ConfigurationReader(tools, subproject, places).read(trace);
            Optional<BuildFiles> files = BuildFiles.of(build, configuration.generator(), configuration.buildType());
            if (files.isPresent()) {
                PathMaps.of(tools.plan(), subproject, places.source())
                        .liftFromUnshippedCode(files.get(), InstallRules.read(build, configuration.prefix()));
                files.get().instrument();
            }
            if (watch.isOn()) {
                TestLaunchers.instrument(build);
            }
            ReadOnlyBinaries.allowEdits(build);
            if (configuration.reads().installsByCode()) {
                InstallCode.redirect(build, configuration.prefix());
            }
            return new Configured(
                    configuration, detection.map(Detections.Shared::inputs).orElseGet(Inputs::new));
        } finally {
            subproject.folders().owner().delete(trace);
        }
    }

    /** With a preset, the generator and the build type are mere defaults, which only the environment can give. */
    static Map<String, String> variables(Toolbox tools, PlannedSubproject subproject) {
        String generator = tools.generatorOf(subproject);
        Map<String, String> variables = new TreeMap<>();
        if (subproject.preset().isPresent()) {
            variables.put("CMAKE_BUILD_TYPE", tools.plan().buildType());
            if (!generator.isEmpty()) {
                variables.put("CMAKE_GENERATOR", generator);
            }
        }
        return variables;
    }

    /** What any project is configured with, a downstream check too. */
    static List<String> basicArguments(Toolbox tools, PlannedSubproject subproject, Path source, Steps steps)
            throws IOException {
        List<String> arguments = new ArrayList<>(List.of(tools.cmake().toString(), "--no-warn-unused-cli"));
        arguments.addAll(
                List.of("-S", PathNames.resolve(source, subproject.subdir()).toString()));
        arguments.addAll(List.of("-B", subproject.folders().build().toString()));
        Arguments own = Arguments.of(subproject.cmakeArgs());
        String generator = tools.generatorOf(subproject);
        String buildType =
                own.definition("CMAKE_BUILD_TYPE").orElse(tools.plan().buildType());
        if (subproject.preset().isPresent()) {
            arguments.add("--preset=" + subproject.preset().get());
            List<String> listing =
                    Stream.concat(arguments.stream(), Stream.of("-N")).toList();
            arguments.addAll(ProjectInclude.argumentsOfPreset(steps.outputOf("configure", listing, steps.holding(1))));
        } else {
            if (own.generator().isEmpty() && !generator.isEmpty()) {
                arguments.add("-G" + generator);
            }
            if (generator.matches(".*Multi-Config|Visual Studio.*|Xcode")) {
                arguments.add("-DCMAKE_CONFIGURATION_TYPES=" + buildType);
            }
            arguments.add("-DCMAKE_BUILD_TYPE=" + buildType);
        }
        arguments.add("-DCMAKE_FIND_USE_PACKAGE_REGISTRY=OFF");
        arguments.add("-DCMAKE_EXPORT_NO_PACKAGE_REGISTRY=ON");
        arguments.addAll(subproject.toolchain().arguments());
        return arguments;
    }

    private List<String> arguments(Optional<Detections.Shared> detection) throws IOException {
        Path build = subproject.folders().build();
        Arguments own = Arguments.of(subproject.cmakeArgs());
        List<String> arguments = basicArguments(tools, subproject, places.source(), steps);
        arguments.add(
                "-DCMAKE_INSTALL_PREFIX=" + (subproject.install() ? PREFIX : PathNames.text(build.resolve("install"))));
        arguments.add("-DCMAKE_INSTALL_LIBDIR:STRING=lib");
        arguments.add("-DCMAKE_BUILD_RPATH_USE_ORIGIN=ON");
        arguments.addAll(tools.compilerLauncher().install(build));
        arguments.addAll(own.forCommandLine());

        if (detection.isPresent()) {
            arguments.addAll(detection.get().detection().install(build));
        }
        // CMake's own regeneration keeps the cache, and would configure without being watched.
        arguments.add("-DCMAKE_SUPPRESS_REGENERATION=ON");
        arguments.addAll(hook().install(PathNames.resolve(places.source(), subproject.subdir()), build));
        return arguments;
    }

    private Hook hook() {
        return new Hook(
                places.prefixes().values().stream().map(PathNames::text).toList(),
                places.foreignPrefixes().stream().map(PathNames::text).toList(),
                PathMaps.of(tools.plan(), subproject, places.source()).maps(),
                subproject.cmakeIncludes().stream().map(PathNames::text).toList(),
                tools.plan().splitDebug());
    }
}
