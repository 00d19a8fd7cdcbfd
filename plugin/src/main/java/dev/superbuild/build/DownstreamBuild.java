package dev.superbuild.build;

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
record DownstreamBuild(BuildContext context, PlannedSubproject check, Path sdk) {

    private static final String HOOK = "downstream.cmake";

    Workbench build() throws IOException {
        check.folders().owner().vacate(check.folders().build());
        Steps steps = new Steps(
                context.launcher(),
                BuildEnvironment.of(context, check, List.of(sdk), Set.of())
                        .hidingOtherCopies(() -> FileTrees.scan(sdk).stream()
                                .map(TreeEntry::file)
                                .toList())
                        .site(check.source()));
        try {
            context.fetcher().update(check);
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
        context.console()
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
        Plan plan = context.plan();
        for (Map.Entry<String, String> subproject : plan.directories().entrySet()) {
            String name = subproject.getKey();
            Path dist = plan.layout().of(name, subproject.getValue()).dist();
            if (check.toolchain().arguments().stream()
                    .noneMatch(argument -> argument.contains("=" + PathNames.text(dist) + "/"))) {
                continue;
            }
            if (context.stages().has(name)) {
                context.stages().makeDist(name);
            } else if (!Files.isDirectory(dist)) {
                throw new SuperbuildException(
                        "The toolchain of \"" + check.name() + "\" comes from \"" + name
                                + "\", which this run does not build."
                                + "\n  Run the build goal with it first, or give the check another toolchain, such as \"host\".");
            }
        }
    }

    private Workbench build(Steps steps) throws IOException {
        String cmake = context.cmake().toString();
        String type = context.plan().buildType();
        List<String> configure = new ArrayList<>(Configurer.basicArguments(context, check, check.source(), steps));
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
        steps.run("configure", configure, Configurer.variables(context, check));
        int jobs = context.jobsOf(check);
        List<String> build = List.of(cmake, "--build", ".", "--config", type, "--parallel", Integer.toString(jobs));
        for (List<String> targets : check.testTargets().isEmpty()
                ? List.of(check.targets())
                : List.of(check.targets(), check.testTargets())) {
            steps.run("build", BuildTool.withTargets(build, targets), Map.of(), steps.holding(jobs));
        }
        return Workbench.of(context, check, type, steps);
    }
}
