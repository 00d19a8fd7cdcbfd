package dev.superbuild.build.steps;

import dev.superbuild.build.stage.Stages;
import dev.superbuild.cmake.Arguments;
import dev.superbuild.diagnostics.Console;
import dev.superbuild.plan.Plan;
import dev.superbuild.plan.PlannedSubproject;
import dev.superbuild.process.Children;
import dev.superbuild.process.JobBudget;
import dev.superbuild.process.Launcher;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** The programs that a run builds with, and what it needs to start them. */
public record Toolbox(
        Plan plan,
        Map<String, String> environment,
        Path cmake,
        boolean hasNinja,
        Launcher launcher,
        CompilerLauncher compilerLauncher,
        Detections detections,
        Stages stages) {
    public Console console() {
        return launcher.console();
    }

    public Children children() {
        return launcher.children();
    }

    public JobBudget.Account budget() {
        return launcher.budget();
    }

    int jobsOf(PlannedSubproject subproject) {
        return Math.min(budget().jobs(), subproject.jobs().orElse(Integer.MAX_VALUE));
    }

    /** Empty for CMake's default. */
    public String generatorOf(PlannedSubproject subproject) {
        return Arguments.of(subproject.cmakeArgs())
                .generator()
                .or(() -> Optional.ofNullable(subproject.env().get("CMAKE_GENERATOR")))
                .or(() -> Optional.ofNullable(environment.get("CMAKE_GENERATOR")))
                .orElse(hasNinja ? "Ninja" : "");
    }
}
