package dev.superbuild.goals;

import static java.util.stream.Collectors.joining;

import dev.superbuild.build.BuildSession;
import dev.superbuild.build.Scope;
import dev.superbuild.build.SubprojectResult;
import dev.superbuild.build.SubprojectResult.Outcome;
import dev.superbuild.files.OrderedWork;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Configures, or builds and stages, the plan's subprojects. */
public final class BuildGoal {
    private BuildGoal() {}

    public static List<SubprojectResult> configure(Workspace workspace) throws IOException {
        List<SubprojectResult> results = stage(workspace, Scope.DEPENDENCIES);
        // A stage that was kept or restored may have no build folder.
        if (!results.isEmpty()) {
            OrderedWork.map(
                    workspace.plan().subprojects(), workspace.settings().jobs(), workspace.session()::configured);
        }
        return results;
    }

    public static List<SubprojectResult> build(Workspace workspace) throws IOException {
        return stage(workspace, Scope.ALL);
    }

    private static List<SubprojectResult> stage(Workspace workspace, Scope scope) throws IOException {
        if (workspace.settings().request().tree().isPresent()) {
            return List.of();
        }
        BuildSession session = workspace.session();
        if (session.hasStaged(scope)) {
            return session.stage(scope);
        }
        workspace.memory().journal.beginWork();
        return announce(workspace, session.stage(scope));
    }

    /** Reports the results, and fails if a subproject did. */
    static List<SubprojectResult> announce(Workspace workspace, List<SubprojectResult> results) throws IOException {
        workspace.memory().forgetSteps();
        workspace.report(report -> report.withSubprojects(results));
        workspace.console().info(summary(results));
        SubprojectResult.throwFailures(results);
        return results;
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
