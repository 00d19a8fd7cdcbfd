package dev.superbuild.build.steps;

import dev.superbuild.build.inputs.Watch;
import dev.superbuild.build.relocate.Installation;
import dev.superbuild.build.stage.Places;
import dev.superbuild.build.stage.Stage;
import dev.superbuild.cmake.BuildFiles;
import dev.superbuild.cmake.InstallRules;
import dev.superbuild.cmake.NinjaFiles;
import dev.superbuild.plan.PlannedSubproject;
import dev.superbuild.process.Steps;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** A subproject that CMake builds. */
public record CMakeBuild(Toolbox tools, PlannedSubproject subproject, Places places) implements BuildSystem {
    /** The prefix that every subproject is configured with. */
    public static final String INSTALL_PREFIX = Configurer.PREFIX;

    @Override
    public Configured configure(Steps steps, Watch watch) throws IOException {
        return new Configurer(tools, subproject, places, steps, watch).configure();
    }

    @Override
    public Optional<BuildFiles> files(Configuration configuration) {
        return BuildFiles.of(subproject.folders().build(), configuration.generator(), configuration.buildType());
    }

    @Override
    public void compile(Configuration configuration, Steps steps, String step, Targets targets) throws IOException {
        List<String> what = switch (targets) {
            case Targets.Outputs outputs ->
                ((NinjaFiles) files(configuration).orElseThrow()).argumentsFor("chosen", outputs.paths());
            case Targets.Named named -> BuildTool.withTargets(List.of(), named.names());
        };
        new BuildTool(tools, subproject, configuration, steps).build(step, what);
    }

    @Override
    public Installation install(Configuration configuration, Steps steps) throws IOException {
        return new Installer(tools, subproject, configuration, steps).install();
    }

    @Override
    public boolean restorePathMaps(Configuration configuration, Stage stage) throws IOException {
        Optional<BuildFiles> files = files(configuration);
        return files.isPresent()
                && PathMaps.of(tools.plan(), subproject, places.source())
                        .restoreWhereShipped(
                                files.get(),
                                InstallRules.read(subproject.folders().build(), configuration.prefix()),
                                stage.entries());
    }
}
