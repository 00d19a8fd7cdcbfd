package dev.superbuild.build.steps;

import dev.superbuild.cmake.CMakeCache;
import dev.superbuild.cmake.Hook;
import dev.superbuild.plan.Machine;
import dev.superbuild.plan.PlannedSubproject;
import dev.superbuild.process.Steps;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/**
 * A subproject's build folder, built from its present sources, for running further commands in.
 *
 * @param forHost whether its programs run on this machine
 * @param emulated whether CMake has an emulator for the programs of a cross build
 * @param jobs the most that it may use at once
 */
public record Workbench(
        PlannedSubproject subproject,
        String ctest,
        String buildType,
        boolean forHost,
        boolean emulated,
        int jobs,
        Steps steps) {
    public static Workbench of(Toolbox tools, PlannedSubproject subproject, String buildType, Steps steps)
            throws IOException {
        Path folder = steps.site().folder();
        CMakeCache cache = CMakeCache.of(folder);
        Optional<Hook.Results> results = Hook.Results.of(folder);
        // A preset can bring a toolchain that the plan does not know of.
        Optional<Machine> machine = results.filter(Hook.Results::crossCompiling)
                .filter(cross -> !cross.processor().isEmpty())
                .map(cross -> Machine.of(cross.system(), cross.processor()))
                .orElse(subproject.toolchain().machine());
        boolean emulated = !cache.value("CMAKE_CROSSCOMPILING_EMULATOR").isEmpty()
                || results.filter(Hook.Results::emulated).isPresent();
        return new Workbench(
                subproject,
                cache.value("CMAKE_CTEST_COMMAND"),
                buildType,
                machine.equals(Optional.of(Machine.host())),
                emulated,
                tools.jobsOf(subproject),
                steps);
    }

    public Path folder() {
        return steps.site().folder();
    }
}
