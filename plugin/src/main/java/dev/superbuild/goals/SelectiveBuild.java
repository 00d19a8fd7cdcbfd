package dev.superbuild.goals;

import dev.superbuild.artifact.Wording;
import dev.superbuild.build.BuildSession;
import dev.superbuild.build.ConfiguredFolder;
import dev.superbuild.build.Scope;
import dev.superbuild.build.SubprojectResult;
import dev.superbuild.build.SubprojectResult.Outcome;
import dev.superbuild.diagnostics.FinishedStep;
import dev.superbuild.diagnostics.SuperbuildException;
import dev.superbuild.files.OrderedWork;
import dev.superbuild.git.ChangeList;
import dev.superbuild.impact.AffectedTests;
import dev.superbuild.impact.ImpactAnalysis;
import dev.superbuild.plan.Plan;
import dev.superbuild.process.Steps;
import dev.superbuild.report.AffectedReport;
import dev.superbuild.testing.Suite;
import dev.superbuild.testing.memory.TestMemory;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Works out the tests that a change affects, and builds just those. It stages only what another subproject needs,
 * and every stage that it writes is whole, so a later {@code package} builds the rest.
 */
final class SelectiveBuild {
    private final Workspace workspace;
    private final ChangeList change;
    private final List<SubprojectResult> configured;
    private final List<ConfiguredFolder> folders;
    private final ImpactAnalysis analysis;
    private final AffectedTests affected;

    private SelectiveBuild(
            Workspace workspace,
            ChangeList change,
            List<SubprojectResult> configured,
            List<ConfiguredFolder> folders,
            ImpactAnalysis analysis,
            AffectedTests affected) {
        this.workspace = workspace;
        this.change = change;
        this.configured = configured;
        this.folders = folders;
        this.analysis = analysis;
        this.affected = affected;
    }

    static SelectiveBuild analyse(Workspace workspace, String since) throws IOException {
        Plan plan = workspace.plan();
        Settings settings = workspace.settings();
        BuildSession session = workspace.session();
        plan.layout().owner().delete(AffectedReport.file(plan.layout()));
        ChangeList change = ChangeList.since(
                        plan.root(), since, settings.request().environment())
                .without(settings.ignoredFolders());
        List<SubprojectResult> configured = session.stage(Scope.DEPENDENCIES);
        if (!configured.stream().allMatch(SubprojectResult::succeeded)) {
            BuildGoal.announce(workspace, configured);
        }
        List<ConfiguredFolder> folders = OrderedWork.map(plan.subprojects(), settings.jobs(), session::configured);
        Instant start = Instant.now();
        ImpactAnalysis analysis = new ImpactAnalysis(plan, folders, settings.jobs());
        AffectedTests affected = analysis.select(change);
        workspace
                .console()
                .debug("The analysis took "
                        + Duration.between(start, Instant.now()).toMillis() + " ms.");
        AffectedReport.write(affected, plan.layout());
        return new SelectiveBuild(workspace, change, configured, folders, analysis, affected);
    }

    AffectedTests announce() {
        AffectedReport.lines(affected).forEach(workspace.console()::info);
        return affected;
    }

    List<SubprojectResult> build() throws IOException {
        List<Integer> places = IntStream.range(0, folders.size()).boxed().toList();
        List<SubprojectResult> results =
                OrderedWork.map(places, workspace.settings().jobs(), this::build);
        return BuildGoal.announce(workspace, results);
    }

    private SubprojectResult build(int place) throws IOException {
        AffectedTests.Part part = affected.parts().get(place);
        SubprojectResult earlier = configured.get(place);
        if (part.isEmpty()) {
            return earlier.outcome() == Outcome.CONFIGURED
                    ? new SubprojectResult(
                            earlier.name(),
                            Outcome.SKIPPED,
                            "the change affects none of its tests",
                            earlier.start(),
                            earlier.duration(),
                            earlier.observed(),
                            earlier.resumed())
                    : earlier;
        }
        ConfiguredFolder folder = folders.get(place);
        Instant start = Instant.now();
        Outcome outcome = Outcome.BUILT;
        String reason = part.whole()
                .orElse("the change affects " + Wording.count(part.tests().size(), "test"));
        try {
            if (part.whole().isPresent()) {
                folder.buildAll();
            }
            if (folder.ninja().isPresent()) {
                folder.build("build-tests", analysis.outputsFor(part));
            }
        } catch (SuperbuildException e) {
            outcome = Outcome.FAILED;
            reason = e.getMessage();
        }
        Steps steps = folder.workbench().steps();
        workspace
                .console()
                .finished(new FinishedStep(
                        "build tests of " + earlier.name(),
                        outcome == Outcome.FAILED,
                        reason,
                        steps.logs(),
                        steps::shown));
        return new SubprojectResult(
                earlier.name(),
                outcome,
                reason,
                earlier.start(),
                earlier.duration().plus(Duration.between(start, Instant.now())),
                earlier.observed(),
                earlier.resumed());
    }

    /** After {@link #build}: the suites that have affected tests, without their other tests. */
    List<Suite> suites() throws IOException {
        Map<String, Suite> listed = new HashMap<>();
        List<ConfiguredFolder> wanted = IntStream.range(0, folders.size())
                .filter(i -> !affected.parts().get(i).isEmpty())
                .mapToObj(folders::get)
                .toList();
        BuildSession session = workspace.session();
        OrderedWork.map(
                        wanted,
                        workspace.settings().jobs(),
                        folder -> Suite.of(
                                folder, session.testBed(folder.subproject()).map(TestMemory::new)))
                .forEach(suite -> listed.put(suite.name(), suite));
        analysis.readTestsAgain();
        AffectedTests discovered = analysis.select(change);
        AffectedReport.write(discovered, workspace.plan().layout());
        List<Suite> suites = new ArrayList<>();
        for (AffectedTests.Part part : discovered.parts()) {
            Suite suite = listed.get(part.subproject().name());
            if (suite != null) {
                suites.add(suite.only(part::admits));
            }
        }
        return suites;
    }
}
