package dev.superbuild.goals;

import dev.superbuild.build.BuildSession;
import dev.superbuild.build.ConfiguredFolder;
import dev.superbuild.build.SubprojectResult;
import dev.superbuild.files.OrderedWork;
import dev.superbuild.impact.AffectedTests;
import dev.superbuild.impact.ImpactAnalysis;
import dev.superbuild.plan.Plan;
import dev.superbuild.testing.Suite;
import java.io.IOException;
import java.util.List;

/** The goals that work from a change: listing the affected tests, building them, and auditing the analysis. */
public record AffectedGoal(String since) {
    private record Built(AffectedGoal goal, Plan plan) {}

    private record Audited(Plan plan) {}

    public AffectedTests list(Workspace workspace) throws IOException {
        return SelectiveBuild.analyse(workspace, since).announce();
    }

    public List<SubprojectResult> build(Workspace workspace) throws IOException {
        return build(workspace, SelectiveBuild.analyse(workspace, since));
    }

    /** Builds the affected tests unless an earlier goal has, and returns them. */
    List<Suite> suites(Workspace workspace) throws IOException {
        SelectiveBuild selective = SelectiveBuild.analyse(workspace, since);
        build(workspace, selective);
        return selective.suites();
    }

    private List<SubprojectResult> build(Workspace workspace, SelectiveBuild selective) throws IOException {
        return workspace.memory().once(new Built(this, workspace.plan()), () -> {
            selective.announce();
            return selective.build();
        });
    }

    /** Builds everything, and fails if a compiler read a file that the analysis did not foresee. */
    public static List<SubprojectResult> audit(Workspace workspace) throws IOException {
        return workspace.memory().once(new Audited(workspace.plan()), () -> buildAndAudit(workspace));
    }

    private static List<SubprojectResult> buildAndAudit(Workspace workspace) throws IOException {
        int jobs = workspace.settings().jobs();
        List<SubprojectResult> results = BuildGoal.build(workspace);
        BuildSession session = workspace.session();
        List<ConfiguredFolder> folders = OrderedWork.map(workspace.plan().subprojects(), jobs, subproject -> {
            ConfiguredFolder folder = session.configured(subproject);
            folder.buildAll();
            return folder;
        });
        new ImpactAnalysis(workspace.plan(), folders, jobs)
                .audit(workspace.console())
                .throwIfAny();
        return results;
    }
}
