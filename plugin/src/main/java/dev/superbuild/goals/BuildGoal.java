package dev.superbuild.goals;

import static java.util.stream.Collectors.joining;

import dev.superbuild.build.BuildRequest;
import dev.superbuild.build.Builder;
import dev.superbuild.build.SubprojectResult;
import dev.superbuild.build.SubprojectResult.Outcome;
import dev.superbuild.diagnostics.Problems;
import dev.superbuild.files.OrderedWork;
import dev.superbuild.sources.SourceAccess;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Configures, or builds and stages, the plan's subprojects. */
public final class BuildGoal {
    private BuildGoal() {}

    public static List<SubprojectResult> configure(Workspace workspace) throws IOException {
        return run(workspace, true);
    }

    public static List<SubprojectResult> build(Workspace workspace) throws IOException {
        return run(workspace, false);
    }

    private static List<SubprojectResult> run(Workspace workspace, boolean configureOnly) throws IOException {
        if (workspace.settings().request().tree().isPresent()) {
            return List.of();
        }
        return workspace.memory().once(request(workspace, configureOnly), () -> {
            try (Builder builder = open(workspace, configureOnly)) {
                List<SubprojectResult> results = announce(workspace, builder.build());
                if (configureOnly) {
                    // A stage that was kept or restored may have no build folder.
                    OrderedWork.map(
                            workspace.plan().subprojects(), workspace.settings().jobs(), builder::configured);
                }
                return results;
            }
        });
    }

    /** For a goal that goes on to use the builder. After an earlier goal's build, this only finds all up to date. */
    static List<SubprojectResult> build(Workspace workspace, Builder builder) throws IOException {
        List<SubprojectResult> results = builder.build();
        if (results.stream().anyMatch(result -> result.outcome() != Outcome.UP_TO_DATE)) {
            workspace.memory().forgetSteps();
        }
        return workspace.memory().once(request(workspace, false), () -> announce(workspace, results));
    }

    /** Reports the results, and fails if a subproject did. */
    static List<SubprojectResult> announce(Workspace workspace, List<SubprojectResult> results) throws IOException {
        workspace.memory().forgetSteps();
        workspace.report(report -> report.withSubprojects(results));
        workspace.console().info(summary(results));
        Problems failures = new Problems();
        results.stream()
                .filter(result -> result.outcome() == Outcome.FAILED)
                .forEach(result -> failures.add(result.reason(), ""));
        failures.throwIfAny();
        return results;
    }

    static Builder open(Workspace workspace, boolean configureOnly) throws IOException {
        return open(workspace, configureOnly, workspace.settings().sources());
    }

    static Builder open(Workspace workspace, boolean configureOnly, SourceAccess sources) throws IOException {
        if (!workspace.plan().testData().isEmpty()) {
            TestDataGoal.expandUsed(workspace);
        }
        return new Builder(
                request(workspace, configureOnly),
                sources,
                workspace.settings().caches(),
                workspace.memory().id,
                workspace.budget(),
                workspace.console());
    }

    private static BuildRequest request(Workspace workspace, boolean configureOnly) {
        Settings settings = workspace.settings();
        return new BuildRequest(
                workspace.plan(),
                settings.jobs(),
                settings.keepGoing(),
                configureOnly,
                settings.request().environment(),
                settings.ignoredFolders(),
                settings.launcher());
    }

    private static String summary(List<SubprojectResult> results) {
        Map<Outcome, Long> counts = results.stream()
                .collect(Collectors.groupingBy(SubprojectResult::outcome, TreeMap::new, Collectors.counting()));
        return counts.isEmpty()
                ? "No subproject is in the build."
                : counts.entrySet().stream()
                        .map(count -> count.getValue() + " " + count.getKey().label())
                        .collect(joining(", ", "Subprojects: ", ""));
    }
}
