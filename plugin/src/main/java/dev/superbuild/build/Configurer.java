package dev.superbuild.build;

import dev.superbuild.cmake.Arguments;
import dev.superbuild.cmake.BuildFiles;
import dev.superbuild.cmake.Detection;
import dev.superbuild.cmake.FileApi;
import dev.superbuild.cmake.Hook;
import dev.superbuild.cmake.InstallRules;
import dev.superbuild.cmake.ProjectInclude;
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

/** Runs CMake's configure step for one subproject, and collects what it looked at. */
record Configurer(BuildContext context, PlannedSubproject subproject, Places places, Steps steps) {
    /**
     * The same for every subproject, since projects bake it into their files. It can never exist, so an install step
     * that ignores DESTDIR cannot write to the host, and nobody can plant files where a binary may look for them.
     */
    static final String PREFIX = FileStat.POSIX ? "/dev/null/sdk" : "C:/superbuild/sdk";

    /** Empty for CMake's default. */
    static String generator(BuildContext context, PlannedSubproject subproject) {
        Map<String, String> environment = context.request().environment();
        return Arguments.of(subproject.cmakeArgs())
                .generator()
                .or(() -> Optional.ofNullable(subproject.env().get("CMAKE_GENERATOR")))
                .or(() -> Optional.ofNullable(environment.get("CMAKE_GENERATOR")))
                .orElseGet(() -> context.hasNinja() ? "Ninja" : "");
    }

    /** {@code since} is the present by the file system's clock. */
    Configuration configure(long since) throws IOException {
        Prerequisites.checkCMake(context);
        Path build = subproject.folders().build();
        Path trace =
                subproject.folders().owner().vacate(build.resolve(Hook.FOLDER).resolve("trace.json"));
        new FileApi(build).query();
        try {
            steps.run("configure", arguments(), variables(context, subproject), (command, runner) -> {
                List<String> traced = new ArrayList<>(command.arguments());
                traced.addAll(Trace.arguments(trace));
                return steps.holding(1).run(command.withArguments(traced), runner);
            });
            Configuration configuration = new ConfigurationReader(context, subproject, places, since).read(trace);
            Optional<BuildFiles> files = BuildFiles.of(build, configuration.generator(), configuration.buildType());
            if (files.isPresent()) {
                PathMaps.of(context.plan(), subproject, places.source())
                        .liftFromUnshippedCode(files.get(), InstallRules.read(build, configuration.prefix()));
            }
            return configuration;
        } finally {
            subproject.folders().owner().delete(trace);
        }
    }

    /** With a preset, the generator and the build type are mere defaults, which only the environment can give. */
    static Map<String, String> variables(BuildContext context, PlannedSubproject subproject) {
        String generator = generator(context, subproject);
        Map<String, String> variables = new TreeMap<>();
        if (subproject.preset().isPresent()) {
            variables.put("CMAKE_BUILD_TYPE", context.plan().buildType());
            if (!generator.isEmpty()) {
                variables.put("CMAKE_GENERATOR", generator);
            }
        }
        return variables;
    }

    /** What any project is configured with, a downstream check too. */
    static List<String> basicArguments(BuildContext context, PlannedSubproject subproject, Path source, Steps steps)
            throws IOException {
        List<String> arguments = new ArrayList<>(List.of(context.cmake().toString(), "--no-warn-unused-cli"));
        arguments.addAll(
                List.of("-S", PathNames.resolve(source, subproject.subdir()).toString()));
        arguments.addAll(List.of("-B", subproject.folders().build().toString()));
        Arguments own = Arguments.of(subproject.cmakeArgs());
        String generator = generator(context, subproject);
        String buildType =
                own.definition("CMAKE_BUILD_TYPE").orElse(context.plan().buildType());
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

    private List<String> arguments() throws IOException {
        Path build = subproject.folders().build();
        Arguments own = Arguments.of(subproject.cmakeArgs());
        List<String> arguments = basicArguments(context, subproject, places.source(), steps);
        arguments.add(
                "-DCMAKE_INSTALL_PREFIX=" + (subproject.install() ? PREFIX : PathNames.text(build.resolve("install"))));
        arguments.add("-DCMAKE_INSTALL_LIBDIR:STRING=lib");
        arguments.add("-DCMAKE_BUILD_RPATH_USE_ORIGIN=ON");
        arguments.addAll(context.compilerLauncher().install(build));
        arguments.addAll(own.forCommandLine());
        Optional<Detection> detection = context.detections()
                .of(context, subproject, PathNames.resolve(places.source(), subproject.subdir()), steps);
        if (detection.isPresent()) {
            arguments.addAll(detection.get().install(build));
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
                PathMaps.of(context.plan(), subproject, places.source()).maps(),
                subproject.cmakeIncludes().stream().map(PathNames::text).toList(),
                context.plan().splitDebug());
    }
}
