package dev.superbuild.build.steps;

import static java.util.stream.Collectors.joining;

import dev.superbuild.cmake.Arguments;
import dev.superbuild.cmake.ProjectInclude;
import dev.superbuild.diagnostics.FinishedStep;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.FileTrees;
import dev.superbuild.files.PathNames;
import dev.superbuild.files.Resources;
import dev.superbuild.files.TreeEntry;
import dev.superbuild.plan.Plan;
import dev.superbuild.plan.PlannedSubproject;
import dev.superbuild.process.Steps;
import dev.superbuild.sources.Fetcher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Builds a project against an unpacked SDK as a customer would. It gets none of the help that subprojects get, which
 * would hide a package that forgets its include folder.
 */
public record DownstreamBuild(Toolbox tools, Fetcher fetcher, PlannedSubproject check, Path sdk) {

    private static final String HOOK = "downstream.cmake";

    public Workbench build() throws IOException {
        check.folders().owner().vacate(check.folders().build());
        Steps steps = new Steps(
                tools.launcher(),
                BuildEnvironment.of(tools, check, List.of(sdk), Set.of(), name -> true)
                        .hidingOtherCopies(() -> FileTrees.scan(sdk).stream()
                                .map(TreeEntry::file)
                                .toList())
                        .site(check.source()));
        try {
            fetcher.update(check);
            provideToolchain();
            Workbench workbench = build(steps);
            announce(steps, false, check.reason());
            return workbench;
        } catch (SuperbuildException failure) {
            announce(steps, true, String.valueOf(failure.getMessage()));
            throw failure;
        }
    }

    private void announce(Steps steps, boolean failed, String summary) {
        tools.console()
                .finished(new FinishedStep(
                        "build " + check.name(),
                        failed,
                        summary,
                        steps.logs(),
                        steps::shown,
                        Optional.of(PathNames.resolve(check.source(), check.subdir()))));
    }

    /** A toolchain with {@code from} lies in a dist, which the build makes only for the sake of other subprojects. */
    private void provideToolchain() throws IOException {
        Plan plan = tools.plan();
        for (Map.Entry<String, String> subproject : plan.directories().entrySet()) {
            String name = subproject.getKey();
            Path dist = plan.layout().of(name, subproject.getValue()).dist();
            if (check.toolchain().arguments().stream()
                    .noneMatch(argument -> argument.contains("=" + PathNames.text(dist) + "/"))) {
                continue;
            }
            if (tools.stages().has(name)) {
                tools.stages().makeDist(name);
            } else if (!Files.isDirectory(dist)) {
                throw new SuperbuildException(
                        "The toolchain of \"" + check.name() + "\" comes from \"" + name
                                + "\", which this run does not build."
                                + "\n  Run the build goal with it first, or give the check another toolchain, such as \"host\".");
            }
        }
    }

    private Workbench build(Steps steps) throws IOException {
        String cmake = tools.cmake().toString();
        String type = tools.plan().buildType();
        List<String> configure = new ArrayList<>(Configurer.basicArguments(tools, check, check.source(), steps));
        Arguments own = Arguments.of(check.cmakeArgs());

        configure.add("-DCMAKE_PREFIX_PATH=" + sdk);
        configure.addAll(own.forCommandLine());
        configure.add("-DSUPERBUILD_SDK=" + PathNames.text(sdk));
        configure.add("-DSUPERBUILD_INCLUDES="
                + check.cmakeIncludes().stream().map(PathNames::text).collect(joining(";")));
        configure.addAll(ProjectInclude.install(
                Resources.text(DownstreamBuild.class, HOOK),
                PathNames.resolve(check.source(), check.subdir()),
                check.folders().build()));
        steps.run("configure", configure, Configurer.variables(tools, check));
        int jobs = tools.jobsOf(check);
        List<String> build = List.of(cmake, "--build", ".", "--config", type, "--parallel", Integer.toString(jobs));
        for (List<String> targets : check.testTargets().isEmpty()
                ? List.of(check.targets())
                : List.of(check.targets(), check.testTargets())) {
            steps.run("build", BuildTool.withTargets(build, targets), Map.of(), steps.holding(jobs));
        }
        return Workbench.of(tools, check, type, steps);
    }
}
